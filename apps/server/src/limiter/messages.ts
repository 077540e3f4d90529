const en = {
  noToken: (category: string): string => `The limiter has no ${category} token to give now. Try again shortly.`,
  stale: "The limiter's settings have changed since you loaded them.",
};

const ja: typeof en = {
  noToken: (category) => `リミッターが ${category} のトークンを発行できません。しばらくしてから再試行してください。`,
  stale: "読み込んだ後にリミッターの設定が変更されました。",
};

export const messages = { en, ja };
