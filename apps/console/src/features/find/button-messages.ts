export const messages = { en: { find: "Find anything" }, ja: { find: "すべてから検索" } };
