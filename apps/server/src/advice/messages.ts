const en = {
  tooMuchDemand: (limit: number): string => `That would be more than ${limit.toLocaleString("en")} requests.`,
  failed: "The search failed. The server's log has the cause.",
};

const ja: typeof en = {
  tooMuchDemand: (limit) => `リクエストが ${limit.toLocaleString("ja")} 件を超えてしまいます。`,
  failed: "探索に失敗しました。原因はサーバーのログを確認してください。",
};

export const messages = { en, ja };
