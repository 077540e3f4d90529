import { countOf, type Distribution, plural } from "@usher/engine";

const MAX_NAMED = 5;

const englishList = new Intl.ListFormat("en-GB");

function some(ids: string[], more: (count: number) => string): string[] {
  return ids.length > MAX_NAMED ? [...ids.slice(0, MAX_NAMED), more(ids.length - MAX_NAMED)] : ids;
}

const listEn = (ids: string[]): string => englishList.format(some(ids, (count) => `${count} more`));
const listJa = (ids: string[]): string => some(ids, (count) => `ほか${count}件`).join("、");

const DISTRIBUTIONS_EN = { Cascade: "cascade", WeightedRoundRobin: "weighted round-robin", RoundRobin: "round-robin" };
const DISTRIBUTIONS_JA = {
  Cascade: "カスケード",
  WeightedRoundRobin: "重み付きラウンドロビン",
  RoundRobin: "ラウンドロビン",
};

type Guard = "deny" | "holdBack" | { keepOff: string };

interface Expiring {
  pool: string;
  server: string;
  seats: number | undefined;
  date: string;
  isPast: boolean;
}

const en = {
  neverMatches: (id: string): string => `${id} can never match: its conditions cannot be true together.`,
  neverInWindow: (id: string): string => `${id} can never match in what is left of its effective window.`,
  expired: (id: string, at: string): string => `${id} expired at ${at} and no longer applies.`,
  shadowed: (id: string, by: string[]): string =>
    `${id} never runs: for every request that it matches, ${listEn(by)} ${plural(by.length, "ends", "between them end")} the pass first.`,
  overridden: (id: string, kind: Distribution, by: string[]): string =>
    `The ${DISTRIBUTIONS_EN[kind]} in ${id} never chooses a server: ${by.length === 0 ? "another distribution in the same rule" : `the distribution in ${listEn(by)}`} always wins.`,
  deniesEverything: (id: string): string => `${id} denies every request that reaches it.`,
  holdTooLong: (id: string, hold: number, timeout: number): string =>
    `${id} holds a job for up to ${hold} s, but the scheduler hooks stop waiting after ${timeout} s.`,
  conflictingSend: (id: string, target: string, otherId: string, otherTarget: string): string =>
    `A request can be sent both to ${target} by ${id} and to ${otherTarget} by ${otherId}. Both are then ignored.`,
  sendToKeptOff: (id: string, target: string, otherId: string): string =>
    `${id} can send a request to ${target} while ${otherId} keeps it off that server, so it gets no seat.`,
  bypassesGuard: (id: string, guardId: string, guard: Guard): string =>
    `${id} ends the pass before ${guardId} runs, so a request that ${guardId} would ${typeof guard === "object" ? `keep off ${guard.keepOff} is sent there` : guard === "deny" ? "deny gets through" : "hold back gets through"}.`,
  passesNobody: (id: string, allowed: number, pool: string | undefined): string =>
    `The limit in ${id} comes to ${countOf(allowed, "seat")}${pool ? ` of ${pool}` : ""}, and every job that it matches needs more, so none of them can start.`,
  neverEnds: (id: string, pool: string | undefined): string =>
    `${id} can make a job wait for ever${pool ? ` for ${pool}, which is too small for its condition` : ": neither time nor free seats change its answer"}. To refuse the job, use Deny.`,
  seatsExpire: ({ pool, server, seats, date, isPast }: Expiring, dependants: string[]): string =>
    `${seats === undefined ? "Seats" : countOf(seats, "seat")} of ${pool} on ${server} ${isPast ? "expired" : seats === 1 ? "expires" : "expire"} on ${date}.${dependants.length > 0 ? ` ${listEn(dependants)} ${plural(dependants.length, "depends", "depend")} on that pool or server.` : ""}`,
  passesNoDraw: (id: string, allowed: number, pool: string, product: string, seats: number): string =>
    `The limit in ${id} comes to ${countOf(allowed, "seat")} of ${pool}, and one seat of ${product} draws ${seats}, so no job of ${product} that it matches can start.`,
  notForDesktops: (id: string, what: string): string =>
    `${id} binds jobs alone, because a licence server's options file cannot say ${what}.`,
  spansServers: (id: string, pool: string): string =>
    `${id} binds jobs alone in ${pool}, because an options file cannot count seats across that pool's several servers.`,
  noOptionsFile: (id: string, pool: string): string =>
    `${id} binds jobs alone in ${pool}, because Usher writes options files for FlexLM and RLM only.`,
  forJobsAlone: "Use it for jobs alone",
  unknownPool: (pool: string): string => `There is no pool ${pool}.`,
  noPoolFits: (id: string): string => `No pool has a vendor and a feature that ${id} can match together.`,
  outsidePools: (id: string, target: string): string =>
    `${target} serves none of the pools that ${id} can match, so naming it has no effect.`,
  setPriority: (id: string, priority: number): string => `Give ${id} priority ${priority}`,
  removeAction: "Remove this action",
  shortenHold: (seconds: number): string => `Hold for ${seconds} s at most`,
};

const ja: typeof en = {
  neverMatches: (id) => `${id} は一致することがありません。条件が同時には成り立ちません。`,
  neverInWindow: (id) => `${id} は、残りの適用期間内に一致することがありません。`,
  expired: (id, at) => `${id} は ${at} に期限が切れ、適用されていません。`,
  shadowed: (id, by) => `${id} は実行されません。一致するリクエストはすべて、先に ${listJa(by)} で評価が終わります。`,
  overridden: (id, kind, by) =>
    `${id} の${DISTRIBUTIONS_JA[kind]}は使われません。${by.length === 0 ? "同じルールの別の振り分け" : `${listJa(by)} の振り分け`}が常に優先されます。`,
  deniesEverything: (id) => `${id} は、評価されるすべてのリクエストを拒否します。`,
  holdTooLong: (id, hold, timeout) =>
    `${id} はジョブを最大${hold}秒待たせますが、スケジューラーのフックは${timeout}秒で待つのをやめます。`,
  conflictingSend: (id, target, otherId, otherTarget) =>
    `同じリクエストを ${id} は ${target} に、${otherId} は ${otherTarget} に送ることがあります。その場合、どちらも無視されます。`,
  sendToKeptOff: (id, target, otherId) =>
    `${id} が ${target} に送るリクエストについて ${otherId} がそのサーバーを除外するため、シートが割り当てられないことがあります。`,
  bypassesGuard: (id, guardId, guard) =>
    `${id} が ${guardId} より先に評価を終えるため、${guardId} が${typeof guard === "object" ? `除外するはずの ${guard.keepOff} にリクエストが送られます` : `${guard === "deny" ? "拒否する" : "待たせる"}はずのリクエストが通ります`}。`,
  passesNobody: (id, allowed, pool) =>
    `${id} の上限は${pool ? ` ${pool} では` : ""} ${allowed} シートですが、一致するジョブはすべてそれより多くを必要とするため、どれも開始できません。`,
  neverEnds: (id, pool) =>
    `${id} はジョブを永久に待たせることがあります。${pool ? `${pool} はこの条件には小さすぎます` : "時間がたっても、シートが空いても、結果は変わりません"}。ジョブを断るには「拒否」を使ってください。`,
  seatsExpire: ({ pool, server, seats, date, isPast }, dependants) =>
    `${server} の ${pool} の${seats === undefined ? "シート" : ` ${seats} シート`}は ${date} に期限が切れ${isPast ? "ました" : "ます"}。${dependants.length > 0 ? `${listJa(dependants)} がこのプールまたはサーバーに依存しています。` : ""}`,
  passesNoDraw: (id, allowed, pool, product, seats) =>
    `${id} の上限は ${pool} では ${allowed} シートですが、${product} は 1 シートにつき ${seats} シートを消費するため、一致する ${product} のジョブは開始できません。`,
  notForDesktops: (id, what) =>
    `${id} はジョブにのみ適用されます。ライセンスサーバーのオプションファイルでは、${what}を表現できません。`,
  spansServers: (id, pool) =>
    `${id} は ${pool} ではジョブにのみ適用されます。オプションファイルでは、複数のサーバーにまたがってシートを数えられません。`,
  noOptionsFile: (id, pool) =>
    `${id} は ${pool} ではジョブにのみ適用されます。書き出せるのは FlexLM と RLM のオプションファイルだけです。`,
  forJobsAlone: "ジョブにのみ適用する",
  unknownPool: (pool) => `プール ${pool} はありません。`,
  noPoolFits: (id) => `${id} のベンダーとフィーチャーの両方に当てはまるプールはありません。`,
  outsidePools: (id, target) =>
    `${target} は ${id} が一致するどのプールにも含まれないため、指定しても効果がありません。`,
  setPriority: (id, priority) => `${id} の優先度を ${priority} にする`,
  removeAction: "このアクションを削除",
  shortenHold: (seconds) => `待ち時間を最大${seconds}秒にする`,
};

export type Wording = typeof en;
export const messages = { en, ja };
