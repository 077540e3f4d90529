const en = {
  noDraft: "This replay has no draft to report on.",
  backwards: "The last day must not come before the first.",
  periodWithRun: "A replay is reported whole. Leave out from and to.",
};

const ja: typeof en = {
  noDraft: "このリプレイには下書きの結果がありません。",
  backwards: "終了日は開始日以降にしてください。",
  periodWithRun: "リプレイは全期間を集計します。from と to は指定しないでください。",
};

export const messages = { en, ja };
