import type { Distribution } from "@usher/engine";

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

const en = {
  neverMatches: (id: string): string => `${id} can never match: its conditions cannot be true together.`,
  neverInWindow: (id: string): string => `${id} can never match in what is left of its effective window.`,
  expired: (id: string, at: string): string => `${id} expired at ${at} and no longer applies.`,
  shadowed: (id: string, by: string[]): string =>
    `${id} never runs: for every request that it matches, ${listEn(by)} ${by.length === 1 ? "ends" : "between them end"} the pass first.`,
  overridden: (id: string, kind: Distribution, by: string[]): string =>
    `The ${DISTRIBUTIONS_EN[kind]} in ${id} never chooses a server: ${by.length === 0 ? "another distribution in the same rule" : `the distribution in ${listEn(by)}`} always wins.`,
  deniesEverything: (id: string): string => `${id} denies every request that reaches it.`,
  serverConditionDenies: (id: string): string =>
    `${id} denies the whole request when any one server meets its condition, even if another server could serve it.`,
  holdTooLong: (id: string, hold: number, timeout: number): string =>
    `${id} holds a job for up to ${hold} s, but the scheduler hooks stop waiting after ${timeout} s.`,
  conflictingSend: (id: string, target: string, otherId: string, otherTarget: string): string =>
    `A request can be sent both to ${target} by ${id} and to ${otherTarget} by ${otherId}. Both are then ignored.`,
  sendToKeptOff: (id: string, target: string, otherId: string): string =>
    `${id} can send a request to ${target} while ${otherId} keeps it off that server, so it gets no seat.`,
  bypassesGuard: (id: string, guardId: string, target: string | undefined): string =>
    `${id} ends the pass before ${guardId} runs, so a request that ${guardId} would ${target === undefined ? "deny gets through" : `keep off ${target} is sent there`}.`,
  unknownName: (fact: "vendor" | "feature", name: string): string => `No pool has the ${fact} “${name}”.`,
  unknownPool: (pool: string): string => `There is no pool ${pool}.`,
  noPoolFits: (id: string): string => `No pool has a vendor and a feature that ${id} can match together.`,
  unknownServer: (name: string): string => `No known server is “${name}”.`,
  outsidePools: (id: string, target: string): string =>
    `${target} serves none of the pools that ${id} can match, so naming it has no effect.`,
  didYouMean: (name: string | undefined): string => (name === undefined ? "" : ` Did you mean “${name}”?`),
  changeTo: (name: string): string => `Change to ${name}`,
  setPriority: (id: string, priority: number): string => `Give ${id} priority ${priority}`,
  keepOffInstead: "Keep off that server instead",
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
  serverConditionDenies: (id) =>
    `${id} は、条件に当てはまるサーバーが1台でもあると、ほかのサーバーが使えてもリクエスト全体を拒否します。`,
  holdTooLong: (id, hold, timeout) =>
    `${id} はジョブを最大${hold}秒待たせますが、スケジューラーのフックは${timeout}秒で待つのをやめます。`,
  conflictingSend: (id, target, otherId, otherTarget) =>
    `同じリクエストを ${id} は ${target} に、${otherId} は ${otherTarget} に送ることがあります。その場合、どちらも無視されます。`,
  sendToKeptOff: (id, target, otherId) =>
    `${id} が ${target} に送るリクエストについて ${otherId} がそのサーバーを除外するため、シートが割り当てられないことがあります。`,
  bypassesGuard: (id, guardId, target) =>
    `${id} が ${guardId} より先に評価を終えるため、${guardId} が${target === undefined ? "拒否するはずのリクエストが通ります" : `除外するはずの ${target} にリクエストが送られます`}。`,
  unknownName: (fact, name) => `${fact === "vendor" ? "ベンダー" : "フィーチャー"}「${name}」のプールはありません。`,
  unknownPool: (pool) => `プール ${pool} はありません。`,
  noPoolFits: (id) => `${id} のベンダーとフィーチャーの両方に当てはまるプールはありません。`,
  unknownServer: (name) => `サーバー「${name}」は登録されていません。`,
  outsidePools: (id, target) =>
    `${target} は ${id} が一致するどのプールにも含まれないため、指定しても効果がありません。`,
  didYouMean: (name) => (name === undefined ? "" : `「${name}」ではありませんか？`),
  changeTo: (name) => `${name} に変更`,
  setPriority: (id, priority) => `${id} の優先度を ${priority} にする`,
  keepOffInstead: "拒否せず、そのサーバーを除外する",
  removeAction: "このアクションを削除",
  shortenHold: (seconds) => `待ち時間を最大${seconds}秒にする`,
};

export type Wording = typeof en;
export const messages = { en, ja };
