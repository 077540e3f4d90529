import { countOf } from "@usher/engine";
import type { Users } from "@usher/simulator";
import { common } from "../../../../i18n/common.ts";

/** Its figure opens the jobs behind it. */
export type Clause = readonly [before: string, figure: string, after: string];

const n = (value: number): string => value.toLocaleString("en");
const others = ({ count, names }: Users): number => count - names.length;
const whoEn = (users: Users): string => users.names.join(", ") + (others(users) ? ` and ${n(others(users))} more` : "");
const whoJa = (users: Users): string => users.names.join("、") + (others(users) ? ` ほか ${n(others(users))} 人` : "");

const en = {
  ...common.en,
  effect: "Effect",
  history: "History to try it on",
  covers: (from: string, to: string, requests: number): string =>
    `${from === to ? from : `${from} – ${to}`} · ${countOf(requests, "request")}`,
  withOthers: (count: number): string => `Together with ${countOf(count, "other change")}`,
  updating: "Updating…",
  replaying: "Replaying your history…",
  failed: (cause: string): string => `The effect is not known. ${cause}`,
  notes: (count: number): string => countOf(count, "note"),
  noHistory:
    "See here who would have waited, and what it would have cost, as you type. That needs some history: import your scheduler's accounting or a licence server's log, or wait for live traffic.",

  separator: " ",
  matches: (jobs: number, isBound: boolean, users?: Users): Clause => [
    `This matches ${isBound ? "up to " : ""}`,
    countOf(jobs, "job"),
    users ? ` of ${others(users) ? countOf(users.count, "user") : whoEn(users)}.` : ".",
  ],
  matchesNone: "This matches no job.",
  matchesDesktops: (count: number, isBound: boolean): Clause => [
    `It matches ${isBound ? "up to " : ""}`,
    countOf(count, "desktop checkout"),
    ".",
  ],
  unfinished: "Finish the draft to see who would have waited, and what it would have cost.",
  asSaved: "Change it to see who would have waited, and what it would have cost.",
  sameStarts: "Every job would have started when it did.",
  refused: (count: number, users: Users): Clause => ["", n(count), ` would have been refused (${whoEn(users)}).`],
  later: (count: number, mean: string, users: Users): Clause => [
    "",
    n(count),
    ` would have started later, by ${mean} on average (${whoEn(users)}).`,
  ],
  sooner: (count: number, mean: string): Clause => ["", n(count), ` would have started sooner, by ${mean} on average.`],
  admitted: (count: number): Clause => ["", n(count), " would no longer have been refused."],
  moved: (count: number): Clause => ["", n(count), " would have used another server."],
  lostSeat: (count: number, users: Users): Clause => [
    "",
    countOf(count, "desktop checkout"),
    ` would have been turned away (${whoEn(users)}).`,
  ],
  gainedSeat: (count: number): Clause => ["", countOf(count, "more desktop checkout"), " would have found a seat."],
  cost: (amount: string, isUp: boolean): Clause => ["Metered cost: ", `${isUp ? "up" : "down"} ${amount}`, "."],
  sameCost: "Metered cost: the same.",

  titles: {
    matched: "Jobs that it matches",
    desktopsMatched: "Desktop checkouts that it matches",
    refused: "Jobs that would have been refused",
    later: "Jobs that would have started later",
    sooner: "Jobs that would have started sooner",
    admitted: "Jobs that would no longer have been refused",
    moved: "Jobs that would have used another server",
    lostSeat: "Desktop checkouts that would have been turned away",
    gainedSeat: "Desktop checkouts that would have found a seat",
    cost: "Requests that would have fared differently",
  },
  rowsHelp: "A job of several licences has a row for each.",
  chart: (step: string): string => `Jobs by when they asked, in steps of ${step}`,
  series: { matched: "matched", sooner: "sooner", later: "later", refused: "refused" },

  conditionMatches: (jobs: number, desktops: number, isBound: boolean): string =>
    `Matches ${isBound && jobs > 0 ? "up to " : ""}${countOf(jobs, "job")}${desktops ? ` and ${countOf(desktops, "desktop checkout")}` : ""}`,
  varies: "varies",
  variesHelp: "Depends on the moment at which a job is decided",
  notRecorded: "This history does not record it",
  unseen: (name: string, list: string | undefined, nearMiss: string | undefined): string =>
    `No job in this history had “${name}”${list ? `, of the list ${list}` : ""}.${nearMiss ? ` Did you mean “${nearMiss}”?` : ""}`,
  changeTo: (name: string): string => `Change to ${name}`,
};

const ja: typeof en = {
  ...common.ja,
  effect: "影響",
  history: "試す履歴",
  covers: (from, to, requests) => `${from === to ? from : `${from}～${to}`} · リクエスト ${n(requests)} 件`,
  withOthers: (count) => `ほか ${n(count)} 件の変更を含む`,
  updating: "更新中…",
  replaying: "履歴を再生しています…",
  failed: (cause) => `影響を確認できません。${cause}`,
  notes: (count) => `注記 ${n(count)} 件`,
  noHistory:
    "入力に合わせて、誰が待つことになり、費用がいくらになったかをここに表示します。それには履歴が必要です。スケジューラーのアカウンティングかライセンスサーバーのログをインポートするか、実トラフィックがたまるのをお待ちください。",

  separator: "",
  matches: (jobs, isBound, users) => [
    `${users ? `${others(users) ? `${n(users.count)} 人` : `${whoJa(users)} `}の` : ""}${isBound ? "最大 " : ""}`,
    `${n(jobs)} 件のジョブ`,
    "に一致します。",
  ],
  matchesNone: "一致するジョブはありません。",
  matchesDesktops: (count, isBound) => [isBound ? "最大 " : "", `${n(count)} 件のデスクトップ利用`, "に一致します。"],
  unfinished: "下書きが完成すると、誰が待つことになり、費用がいくらになったかを表示します。",
  asSaved: "変更すると、誰が待つことになり、費用がいくらになったかを表示します。",
  sameStarts: "どのジョブも開始時刻は変わりません。",
  refused: (count, users) => ["", `${n(count)} 件`, `が拒否されます（${whoJa(users)}）。`],
  later: (count, mean, users) => ["", `${n(count)} 件`, `の開始が平均 ${mean} 遅くなります（${whoJa(users)}）。`],
  sooner: (count, mean) => ["", `${n(count)} 件`, `の開始が平均 ${mean} 早くなります。`],
  admitted: (count) => ["", `${n(count)} 件`, "が拒否されなくなります。"],
  moved: (count) => ["", `${n(count)} 件`, "が別のサーバーを使います。"],
  lostSeat: (count, users) => [
    "",
    `${n(count)} 件のデスクトップ利用`,
    `がシートを取れなくなります（${whoJa(users)}）。`,
  ],
  gainedSeat: (count) => ["", `${n(count)} 件のデスクトップ利用`, "がシートを取れるようになります。"],
  cost: (amount, isUp) => ["従量費用：", `${amount} ${isUp ? "増" : "減"}`, "。"],
  sameCost: "従量費用は変わりません。",

  titles: {
    matched: "一致するジョブ",
    desktopsMatched: "一致するデスクトップ利用",
    refused: "拒否されるジョブ",
    later: "開始が遅くなるジョブ",
    sooner: "開始が早くなるジョブ",
    admitted: "拒否されなくなるジョブ",
    moved: "別のサーバーを使うジョブ",
    lostSeat: "シートを取れなくなるデスクトップ利用",
    gainedSeat: "シートを取れるようになるデスクトップ利用",
    cost: "結果が変わるリクエスト",
  },
  rowsHelp: "複数のライセンスを使うジョブは、ライセンスごとに 1 行です。",
  chart: (step) => `要求時刻別のジョブ数（${step} ごと）`,
  series: { matched: "一致", sooner: "早まる", later: "遅れる", refused: "拒否" },

  conditionMatches: (jobs, desktops, isBound) =>
    `${isBound && jobs > 0 ? "最大 " : ""}${n(jobs)} 件のジョブ${desktops ? `と ${n(desktops)} 件のデスクトップ利用` : ""}に一致`,
  varies: "変動",
  variesHelp: "ジョブを判定する時点によって変わります",
  notRecorded: "この履歴には記録されていません",
  unseen: (name, list, nearMiss) =>
    `この履歴に、${list ? `リスト ${list} の` : ""}「${name}」のジョブはありません。${nearMiss ? `「${nearMiss}」ではありませんか？` : ""}`,
  changeTo: (name) => `${name} に変更`,
};

export const messages = { en, ja };
