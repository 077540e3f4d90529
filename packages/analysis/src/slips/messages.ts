const en = {
  unknownName: (fact: "vendor" | "feature", name: string): string => `No pool has the ${fact} “${name}”.`,
  unknownServer: (name: string): string => `No known server is “${name}”.`,
  inList: (list: string): string => ` It is in the list ${list}.`,
  didYouMean: (name: string): string => ` Did you mean “${name}”?`,
  changeTo: (name: string): string => `Change to ${name}`,
  outerSpaces: "This starts or ends with a space, which must match too.",
  removeSpaces: "Remove the space",
  literalWildcard: "Here * and ? are plain characters.",
  matchAsPattern: "Match as a pattern",
  literalComma: "This is one value, comma included.",
  makeList: "Make it a list",
  serverConditionDenies: (id: string): string =>
    `${id || "This"} denies the whole request when any one server meets its condition, even if another server could serve it.`,
  keepOffInstead: "Keep off that server instead",
};

const ja: typeof en = {
  unknownName: (fact, name) => `${fact === "vendor" ? "ベンダー" : "フィーチャー"}「${name}」のプールはありません。`,
  unknownServer: (name) => `サーバー「${name}」は登録されていません。`,
  inList: (list) => `リスト ${list} に含まれる値です。`,
  didYouMean: (name) => `「${name}」ではありませんか？`,
  changeTo: (name) => `${name} に変更`,
  outerSpaces: "先頭か末尾に空白があり、空白も比較されます。",
  removeSpaces: "空白を取り除く",
  literalWildcard: "ここでは * と ? は通常の文字として扱われます。",
  matchAsPattern: "パターンとして照合する",
  literalComma: "カンマも含めて 1 つの値として扱われます。",
  makeList: "リストにする",
  serverConditionDenies: (id) =>
    `${id ? `${id} ` : "このルール"}は、条件に当てはまるサーバーが1台でもあると、ほかのサーバーが使えてもリクエスト全体を拒否します。`,
  keepOffInstead: "拒否せず、そのサーバーを除外する",
};

export type SlipWording = typeof en;
export const messages = { en, ja };
