import { countOf, plural } from "@usher/engine";

const en = {
  compare: "Compare",
  title: "What would this draft have done?",
  openInSimulator: "Open in Simulator",
  withDraft: (id: string): string => `Compared with the draft ${id}`,
  inPlaceOfSaved: (id: string): string => `Compared with a draft in place of the saved ${id}`,
  switchedOff: (id: string): string => `Compared with ${id} switched off`,
  without: (id: string): string => `Compared with ${id} deleted`,
  moreEdits: (count: number): string => `And ${count.toLocaleString("en")} more ${plural(count, "edit")}`,
  gainsAndLosses: "Who gains and who loses",
  changedCount: (count: number): string =>
    `${countOf(count, "job fares", "jobs fare")} differently. Open a name to see which.`,
  delayInAll: "Delay in all",
  parts: { losers: "Who loses", winners: "Who gains", others: "No better or worse" },
};

const ja: typeof en = {
  compare: "比較",
  title: "この下書きを適用していたら",
  openInSimulator: "シミュレーターで開く",
  withDraft: (id) => `下書き ${id} と比較中`,
  inPlaceOfSaved: (id) => `保存済みの ${id} を下書きに置き換えた場合と比較中`,
  switchedOff: (id) => `${id} を無効にした場合と比較中`,
  without: (id) => `${id} を削除した場合と比較中`,
  moreEdits: (count) => `ほか ${count.toLocaleString("ja")} 件の変更`,
  gainsAndLosses: "有利になる人と不利になる人",
  changedCount: (count) =>
    `${count.toLocaleString("ja")} 件のジョブの結果が変わります。名前を開くと該当するリクエストを表示します。`,
  delayInAll: "遅れの合計",
  parts: { losers: "不利になる", winners: "有利になる", others: "どちらでもない" },
};

export const messages = { en, ja };
