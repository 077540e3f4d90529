import type { SpendingFact } from "@usher/engine";

/** The one that has lasted longest in a pool, and how many there are besides. */
export interface Longest {
  pool: string;
  user: string;
  host: string;
  job?: string;
  others: number;
}

interface ExpiryWords {
  pool: string;
  server: string;
  date: string;
  isPast: boolean;
  mayMissRenewal: boolean;
}

export interface BudgetWords {
  ruleId: string;
  fact: SpendingFact;
  name: string;
  pool?: string;
  /** The day on which it runs out, unless it has. */
  date?: string;
}

const who = ({ user, job }: Longest): string => (job === undefined ? user : `${user}'s job ${job}`);
const more = ({ others }: Longest): string => (others > 0 ? ` (and ${others.toLocaleString("en")} more)` : "");
const whoJa = ({ user, job }: Longest): string => (job === undefined ? `${user} ` : `${user} のジョブ ${job} `);
const moreJa = ({ others }: Longest): string => (others > 0 ? `（ほか ${others.toLocaleString("ja")} 件）` : "");
const isCost = (fact: SpendingFact): boolean => fact === "serverCostThisMonth" || fact === "projectCostThisMonth";

const en = {
  serverDown: (server: string, why?: string): string =>
    `The licence server ${server} is unhealthy. ${why ?? ""}`.trim(),
  featureMissing: (pool: string, server: string, why: string): string =>
    `${pool} cannot be had from ${server}, though the server answers. ${why}`,
  agentSilent: (scheduler: string): string => `The agent of ${scheduler} has stopped reporting.`,
  scheduleFailed: (title: string, why: string): string => `A scheduled proposal was not applied: ${title}. ${why}`,
  scheduleAtRisk: (title: string, why: string): string =>
    `As things stand, a scheduled proposal will fail: ${title}. ${why}`,
  awaitingReview: (author: string, title: string): string => `${author} proposes: ${title}`,
  checkFailing: (id: string, expected: string, actual: string): string =>
    `The check ${id} fails. ${expected} ${actual}`,
  longWait: (first: Longest, hours: number): string =>
    `${who(first)} has waited over ${hours} hours for ${first.pool}${more(first)}.`,
  overdrawn: (first: Longest): string => `${who(first)} holds more of ${first.pool} than it asked for${more(first)}.`,
  undeclared: (first: Longest): string =>
    `${first.user} holds ${first.pool} on the compute node ${first.host} without having asked for it${more(first)}.`,
  longCheckout: (first: Longest, days: number): string =>
    `${first.pool} has been full in the past week, and ${who(first)} has held it on ${first.host} for over ${days} days${more(first)}.`,
  expiring: ({ pool, server, date, isPast, mayMissRenewal }: ExpiryWords): string =>
    `Seats of ${pool} on ${server} ${isPast ? "expired" : "expire"} on ${date}.${mayMissRenewal ? " If they have been renewed, import the licence file: polls can tell only while every seat is in use." : ""}`,
  budget: ({ ruleId, fact, name, pool, date }: BudgetWords): string =>
    `The ${isCost(fact) ? "cost" : `${pool} seat-hour`} budget of ${name || "jobs with no project"} (rule ${ruleId}) ${date ? `runs out on ${date} at this rate` : "is used up"}.`,
  cleared: (text: string): string => `No longer needs attention: ${text}`,
  gone: "That no longer needs attention.",
  open: "Open in Usher",
};

const ja: typeof en = {
  serverDown: (server, why) => `ライセンスサーバー ${server} が異常です。${why ?? ""}`,
  featureMissing: (pool, server, why) => `${server} は応答していますが、${pool} を取得できません。${why}`,
  agentSilent: (scheduler) => `${scheduler} のエージェントからの報告が途絶えています。`,
  scheduleFailed: (title, why) => `予約された提案を適用できませんでした：${title}。${why}`,
  scheduleAtRisk: (title, why) => `このままでは、予約された提案の適用に失敗します：${title}。${why}`,
  awaitingReview: (author, title) => `${author} からの提案：${title}`,
  checkFailing: (id, expected, actual) => `チェック ${id} が失敗しています。期待：${expected} 現在：${actual}`,
  longWait: (first, hours) => `${whoJa(first)}が ${first.pool} を ${hours} 時間以上待っています${moreJa(first)}。`,
  overdrawn: (first) => `${whoJa(first)}が要求より多くの ${first.pool} を使用しています${moreJa(first)}。`,
  undeclared: (first) =>
    `${first.user} が計算ノード ${first.host} で、要求せずに ${first.pool} を使用しています${moreJa(first)}。`,
  longCheckout: (first, days) =>
    `${first.pool} はこの 1 週間に満席になりましたが、${whoJa(first)}が ${first.host} で ${days} 日以上使用しています${moreJa(first)}。`,
  expiring: ({ pool, server, date, isPast, mayMissRenewal }) =>
    `${server} の ${pool} のシートは ${date} に期限切れに${isPast ? "なりました" : "なります"}。${mayMissRenewal ? "更新済みの場合は、ライセンスファイルをインポートしてください。ポーリングで更新が分かるのは、全シートが使用中のときだけです。" : ""}`,
  budget: ({ ruleId, fact, name, pool, date }) =>
    `${name || "プロジェクトなしのジョブ"} の${isCost(fact) ? "費用" : ` ${pool} のシート時間`}の予算（ルール ${ruleId}）を${date ? `、このペースでは ${date} に使い切ります` : "使い切りました"}。`,
  cleared: (text) => `解消しました：${text}`,
  gone: "この項目はすでに解消しています。",
  open: "Usher で開く",
};

export const messages = { en, ja };
