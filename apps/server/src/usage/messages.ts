const en = {
  noDraft: "This replay has no draft to report on.",
  backwards: "The last day must not come before the first.",
};

const ja: typeof en = {
  noDraft: "このリプレイには下書きの結果がありません。",
  backwards: "終了日は開始日以降にしてください。",
};

export const messages = { en, ja };
