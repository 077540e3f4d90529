const en = {
  before: "Before",
  after: "After",
  jsonChanges: (id: string): string => `JSON changes to ${id}`,
};

const ja: typeof en = {
  before: "変更前",
  after: "変更後",
  jsonChanges: (id) => `${id} の JSON の差分`,
};

export const messages = { en, ja };
