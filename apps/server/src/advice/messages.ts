const en = {
  tooMuchDemand: (limit: number): string => `That would be more than ${limit.toLocaleString("en")} requests.`,
};

const ja: typeof en = {
  tooMuchDemand: (limit) => `リクエストが ${limit.toLocaleString("ja")} 件を超えてしまいます。`,
};

export const messages = { en, ja };
