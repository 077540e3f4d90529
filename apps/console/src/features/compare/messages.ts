const en = {
  compare: "Compare",
  title: "What would this draft have done?",
  openInSimulator: "Open in Simulator",
  comparedWith: (id: string): string => `Compared with the draft ${id}`,
  comparedWithout: (id: string): string => `Compared with ${id} switched off`,
  sideBySide: "Saved rules and draft side by side",
  rows: { saved: "Saved rules", draft: "With draft", change: "Change" },
  changedRequests: "Requests whose fate changed",
  changedCount: (count: number): string => `${count.toLocaleString("en")} in all, by user and feature.`,
  largestGroups: (shown: number, all: number): string =>
    ` The first ${shown.toLocaleString("en")} of ${all.toLocaleString("en")} groups are listed.`,
  user: "User",
  feature: "Feature",
};

const ja: typeof en = {
  compare: "比較",
  title: "この下書きを適用していたら",
  openInSimulator: "シミュレーターで開く",
  comparedWith: (id) => `下書き ${id} と比較中`,
  comparedWithout: (id) => `${id} を無効にした場合と比較中`,
  sideBySide: "保存済みルールと下書きの比較",
  rows: { saved: "保存済みルール", draft: "下書き適用", change: "増減" },
  changedRequests: "結果が変わったリクエスト",
  changedCount: (count) => `全 ${count.toLocaleString("ja")} 件を、ユーザーとフィーチャー別に表示しています。`,
  largestGroups: (shown, all) =>
    `${all.toLocaleString("ja")} グループのうち上位 ${shown.toLocaleString("ja")} 件です。`,
  user: "ユーザー",
  feature: "フィーチャー",
};

export const messages = { en, ja };
