import type { Theme } from "./rules/change.ts";

const count = (value: number, noun: string): string => `${value.toLocaleString("en")} ${noun}${value === 1 ? "" : "s"}`;

const en = {
  theme(theme: Theme): string {
    switch (theme.name) {
      case "prepaidFirst":
        return "Fill prepaid servers first";
      case "packServers":
        return "Fill one server at a time, to leave room for large jobs";
      case "shrinkReservation":
        return "Give up reserved seats that stand idle";
      case "sharePool":
        return `Serve first the users who hold under ${theme.pct}% of a pool`;
      case "meteredLater":
        return `Use metered seats only after ${theme.minutes} minutes of waiting`;
    }
  },
  title: (themes: string[]): string => themes.map((theme, at) => (at === 0 ? theme : theme.toLowerCase())).join("; "),
  shrunk: (id: string, from: number, to: number): string =>
    `Reservation ${id} holds ${count(to, "seat")} in place of ${from}.`,
  switchedOff: (id: string): string => `Reservation ${id} is switched off: no job of this history could use it.`,

  noPool: (pool: string): string => `There is no pool ${pool}.`,
  nameOneServer: (servers: string[]): string =>
    servers.length === 0 ? "The pool has no server." : `Name one of the pool's servers: ${servers.join(", ")}.`,
  obstacles: {
    sentence: (server: string, causes: string[]): string =>
      `No number of seats on ${server} meets the target.${causes.length > 0 ? ` Jobs may be waiting for ${causes.join(", or ")}.` : ""}`,
    limit: (seats: number): string => `room under its limit of ${count(seats, "seat")}`,
    otherPools: (pools: string[]): string => `their other licences (${pools.join(", ")})`,
    outage: "a server that is down",
    rules: (ids: string[]): string => `${ids.join(" or ")} to let them start`,
  },

  trust: {
    levels: { good: "Well founded", rough: "A rough guide", tooLittle: "Too little to go on" },
    basis: (requests: number, days: number): string =>
      `Based on ${count(requests, "request")} over ${count(days, "day")}.`,
    tooShort: (days: number, least: number): string =>
      `The history covers ${count(days, "day")}, and advice needs at least ${least}.`,
    tooFew: (requests: number, least: number): string =>
      `There ${requests === 1 ? "is" : "are"} ${count(requests, "request")} to judge by, and advice needs at least ${least}.`,
    short: (days: number): string => `A history of ${days} days may miss the busy times of a month or a year.`,
    estimated: (percent: number): string => `How long jobs ran is estimated for ${percent}% of them.`,
    disagrees:
      "The replayed waits are far from the recorded ones. Seats or rules may have changed since, or jobs may have waited for something other than licences.",
    blind: (facts: string[]): string => `The history does not record ${facts.join(", ")}, on which some rules depend.`,
    scaled: (percent: number): string => `This is a what-if, with ${percent}% of the recorded jobs.`,
  },
};

const ja: typeof en = {
  theme(theme) {
    switch (theme.name) {
      case "prepaidFirst":
        return "購入済みのサーバーから先に使う";
      case "packServers":
        return "サーバーを 1 台ずつ埋めて、大きなジョブの空きを残す";
      case "shrinkReservation":
        return "使われていない予約シートを減らす";
      case "sharePool":
        return `使用量がプールの ${theme.pct}% 未満のユーザーを優先する`;
      case "meteredLater":
        return `従量課金のシートは ${theme.minutes} 分待ってから使う`;
    }
  },
  title: (themes) => themes.join("／"),
  shrunk: (id, from, to) => `予約 ${id} を ${from} シートから ${to} シートに減らします。`,
  switchedOff: (id) => `予約 ${id} を無効にします。この履歴には対象のジョブがありません。`,

  noPool: (pool) => `プール ${pool} はありません。`,
  nameOneServer: (servers) =>
    servers.length === 0
      ? "このプールにはサーバーがありません。"
      : `プールのサーバーを 1 台指定してください: ${servers.join("、")}`,
  obstacles: {
    sentence: (server, causes) =>
      `${server} のシートをいくら増やしても目標を満たせません。${causes.length > 0 ? `考えられる原因: ${causes.join("、")}。` : ""}`,
    limit: (seats) => `${seats} シートの上限`,
    otherPools: (pools) => `同じジョブが使うほかのライセンス（${pools.join("、")}）`,
    outage: "停止中のサーバー",
    rules: (ids) => `${ids.join("、")} による待機`,
  },

  trust: {
    levels: { good: "十分な根拠があります", rough: "おおよその目安です", tooLittle: "判断材料が足りません" },
    basis: (requests, days) => `${days} 日間の ${requests.toLocaleString("ja")} 件のリクエストに基づきます。`,
    tooShort: (days, least) => `履歴は ${days} 日分です。助言には ${least} 日分以上が必要です。`,
    tooFew: (requests, least) => `リクエストは ${requests} 件です。助言には ${least} 件以上が必要です。`,
    short: (days) => `${days} 日分の履歴には、月や年の繁忙期が含まれていない可能性があります。`,
    estimated: (percent) => `ジョブの ${percent}% は実行時間が推定値です。`,
    disagrees:
      "再生した待ち時間が記録と大きく異なります。その後シート数やルールが変わったか、ジョブがライセンス以外の理由で待っていた可能性があります。",
    blind: (facts) => `一部のルールが参照する${facts.join("、")}が履歴に記録されていません。`,
    scaled: (percent) => `記録されたジョブ数の ${percent}% を仮定した試算です。`,
  },
};

export const messages = { en, ja };
