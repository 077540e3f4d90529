const en = {
  notUtf8: "The file is not UTF-8 text. Save it as UTF-8.",
  malformed: (cause: string, near: string): string => `Not valid JSON or YAML${near && ` at “${near}”`}: ${cause}.`,
  tooLarge: "The file holds more values than a policy can.",
  manyDocuments: "The file holds several YAML documents. Join them into one.",
  aliasesTooLarge: "Its aliases stand for more than a policy can hold, or refer to themselves.",
  noSection: "The file must be an object with at least one of rules, reservations, lists, pools and checks.",
  fingerprint: "Must be as the export wrote it. Remove the line to do without it.",
};

const ja: typeof en = {
  notUtf8: "UTF-8 のテキストではありません。UTF-8 で保存してください。",
  malformed: (cause, near) => `${near && `「${near}」の付近が `}JSON または YAML として正しくありません（${cause}）。`,
  tooLarge: "ファイルの値の数がポリシーの上限を超えています。",
  manyDocuments: "複数の YAML ドキュメントが含まれています。1 つにまとめてください。",
  aliasesTooLarge: "エイリアスの展開が大きすぎるか、循環しています。値を直接書いてください。",
  noSection: "ファイルは rules、reservations、lists、pools、checks のいずれかを含むオブジェクトにしてください。",
  fingerprint: "エクスポート時の値のままにしてください。使わない場合はこの行を削除します。",
};

export const messages = { en, ja };
