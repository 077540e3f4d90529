import type { Translated } from "../live/poll.ts";

const en = {
  cannotRun: (program: string, cause: string): string => `${program} could not be run: ${cause}`,
  timedOut: (program: string, seconds: number): string => `${program} gave no answer within ${seconds} s.`,
  tooMuchOutput: (program: string, megabytes: number): string => `${program} wrote more than ${megabytes} MB.`,
  killed: (program: string, signal: string): string => `${program} was ended by ${signal}.`,
  unreadable: (output: string): string => `The poll's output is not a status report: ${output || "it is empty"}`,
  otherServers: (servers: string): string => `The poll's output is about other servers: ${servers}`,
  serverDown: (reason: string): string => `The licence server is down: ${reason}`,
  noCounts: (reason: string): string => `The licence server gives no counts for this feature: ${reason}`,
  noKnownServer: (servers: string): string =>
    `No server of this report is in the inventory (${servers}). Import it first, or say which server it is about.`,
};

const ja: typeof en = {
  cannotRun: (program, cause) => `${program} を実行できませんでした: ${cause}`,
  timedOut: (program, seconds) => `${program} が ${seconds} 秒以内に応答しませんでした。`,
  tooMuchOutput: (program, megabytes) => `${program} の出力が ${megabytes} MB を超えました。`,
  killed: (program, signal) => `${program} は ${signal} で終了しました。`,
  unreadable: (output) => `ポーリングの出力がステータスレポートではありません: ${output || "出力が空です"}`,
  otherServers: (servers) => `ポーリングの出力は別のサーバーのものです: ${servers}`,
  serverDown: (reason) => `ライセンスサーバーが停止しています: ${reason}`,
  noCounts: (reason) => `ライセンスサーバーからこのフィーチャーのシート数を取得できません: ${reason}`,
  noKnownServer: (servers) =>
    `このレポートのサーバー（${servers}）はインベントリにありません。先にインポートするか、対象のサーバーを指定してください。`,
};

export const messages = { en, ja };

/** A poll's failure is stored before anyone's language is known. */
export function reason(say: (words: typeof en) => string): Translated {
  return { en: say(en), ja: say(ja) };
}
