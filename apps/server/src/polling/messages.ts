import type { Translated } from "../live/poll.ts";

const en = {
  cannotRun: (program: string, cause: string): string => `${program} could not be run: ${cause}`,
  timedOut: (program: string, seconds: number): string => `${program} gave no answer within ${seconds} s.`,
  tooMuchOutput: (program: string, megabytes: number): string => `${program} wrote more than ${megabytes} MB.`,
  killed: (program: string, signal: string): string => `${program} was ended by ${signal}.`,
  unreadable: (output: string): string => `The poll's output is not a status report: ${output || "it is empty"}`,
  otherServers: (servers: string): string => `The poll's output is about other servers: ${servers}`,
  serverDown: (reason: string): string => `The licence server is down: ${reason}`,
  badAddress: "Give one server as 27000@host or host:27000, or a triad's three with commas between them.",
  noProgram:
    "Usher has no program to ask a server with. Start it with --lmutil PATH, or the flag of your licence manager's program.",
  tooManyLookUps: "Other servers are being asked now. Try again in a moment.",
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
  badAddress: "サーバーを 27000@host または host:27000 の形で指定してください。トライアドは 3 台をカンマで区切ります。",
  noProgram:
    "サーバーに問い合わせるプログラムがありません。--lmutil PATH など、お使いのライセンスマネージャーのプログラムを指定して起動してください。",
  tooManyLookUps: "ほかのサーバーに問い合わせ中です。少し待ってからやり直してください。",
  noKnownServer: (servers) =>
    `このレポートのサーバー（${servers}）はインベントリにありません。先にインポートするか、対象のサーバーを指定してください。`,
};

export const messages = { en, ja };

/** A poll's failure is stored before anyone's language is known. */
export function reason(say: (words: typeof en) => string): Translated {
  return { en: say(en), ja: say(ja) };
}
