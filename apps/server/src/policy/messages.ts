import type { DocumentKind as Kind, Locale } from "@usher/engine";
import type { Conflict } from "./edits.ts";

const JA_KINDS: Record<Kind, string> = {
  rule: "ルール",
  reservation: "予約",
  list: "リスト",
  pool: "プール",
  check: "チェック",
};

function someOf(ids: string[], separator: string): string {
  return (ids.length > 5 ? [...ids.slice(0, 5), "…"] : ids).join(separator);
}

const en = {
  notFound: (kind: Kind, id: string): string => `There is no ${kind} "${id}".`,
  idTaken: (kind: Kind, id: string): string => `There is already a ${kind} "${id}". Choose another id.`,
  idDiffers: (id: string): string => `Must be "${id}", as in the address. To change the id, add ?rename=true.`,
  builtIn: (id: string): string => `"${id}" is built in, and cannot be changed or deleted.`,
  tooMany: (kind: Kind, limit: number): string => `There can be at most ${limit.toLocaleString("en")} ${kind}s.`,
  itemChanged: (kind: Kind, id: string): string => `The ${kind} "${id}" has changed since it was read.`,
  poolsChanged: "The pools have changed since they were read.",
  setChanged: "The saved set has changed since it was read.",
  noRevision: (revision: string): string => `There is no revision ${revision}.`,
  fileInvalid: "The file has errors, so none of it was used.",
  basisRequired: "The file has no basedOn, so it may undo changes that its author never saw. Send If-Match.",
  breaksChecks: (ids: string[]): string =>
    `This change breaks ${ids.length === 1 ? "the check" : `${ids.length} checks:`} ${someOf(ids, ", ")}.`,
  deniesEverything: (ids: string[]): string => `With this change, ${someOf(ids, ", ")} would deny every request.`,
  howToOverride: "To make it anyway, give a reason (in the API, as ?override=).",
  overrideOutdated: "That is not what the override was given for.",
  needsApproval: (isAdmin: boolean): string =>
    `Changes on this server need a proposal that someone else has approved.${isAdmin ? " As an admin you can give a reason with ?override= instead." : ""}`,
  renamed: (kind: Kind, id: string, to: string): string => `The ${kind} "${id}" has been renamed to "${to}".`,
  conflict({ kind, id, current, renamedTo, by = "Someone" }: Conflict, count: number): string {
    const deed = renamedTo
      ? `renamed the ${kind} "${id}" to "${renamedTo}"`
      : `${current ? "saved" : "deleted"} the ${kind} "${id}"`;
    return `${by} ${deed} in the meantime${count > 1 ? `, and ${count - 1} more changed` : ""}. Nothing was saved.`;
  },
  versionRequired: "Give the version that this edit was made from, or basedOn for the whole list.",
  keyReused: "This Idempotency-Key was used for another request. Make a new one for each change.",
  noWrite: "Nothing was saved with this key.",
  listInUse: (id: string, users: string[]): string =>
    `The list "${id}" is used by ${someOf(users, ", ")}. Change those first.`,
  listTooLong: (line: number, most: number): string =>
    `The list at line ${line} has more than ${most.toLocaleString("en")} items, which no list may.`,
  setTooLarge: (megabytes: number, values: number): string =>
    `The policy can hold at most ${megabytes} MB and ${values.toLocaleString("en")} values in all. Put values that rules repeat into a named list.`,
};

const ja: typeof en = {
  notFound: (kind, id) => `${JA_KINDS[kind]}「${id}」はありません。`,
  idTaken: (kind, id) => `${JA_KINDS[kind]}「${id}」はすでにあります。別の ID を指定してください。`,
  idDiffers: (id) => `アドレスと同じ「${id}」にしてください。ID を変更するには ?rename=true を付けます。`,
  builtIn: (id) => `「${id}」は組み込みのため、変更も削除もできません。`,
  tooMany: (kind, limit) => `${JA_KINDS[kind]}は ${limit.toLocaleString("ja")} 件までです。`,
  itemChanged: (kind, id) => `${JA_KINDS[kind]}「${id}」は読み取り後に変更されています。`,
  poolsChanged: "プールは読み取り後に変更されています。",
  setChanged: "保存済みの内容は読み取り後に変更されています。",
  noRevision: (revision) => `リビジョン ${revision} はありません。`,
  fileInvalid: "ファイルにエラーがあるため、内容は一切使われていません。",
  basisRequired:
    "ファイルに basedOn がないため、作成者の知らない変更を取り消すおそれがあります。If-Match を送ってください。",
  breaksChecks: (ids) => `この変更でチェック ${someOf(ids, "、")} が失敗します。`,
  deniesEverything: (ids) => `この変更で ${someOf(ids, "、")} がすべてのリクエストを拒否します。`,
  howToOverride: "それでも変更するには、理由を指定してください（API では ?override=）。",
  overrideOutdated: "理由を指定したときとは内容が異なります。",
  needsApproval: (isAdmin) =>
    `このサーバーでの変更には、他の人が承認した提案が必要です。${isAdmin ? "管理者は代わりに ?override= で理由を指定できます。" : ""}`,
  renamed: (kind, id, to) => `${JA_KINDS[kind]}「${id}」は「${to}」に名前が変更されています。`,
  conflict({ kind, id, current, renamedTo, by = "他の人" }, count) {
    const deed = renamedTo ? `「${renamedTo}」に名前変更` : current ? "保存" : "削除";
    return `${by} が先に${JA_KINDS[kind]}「${id}」を${deed}しました${count > 1 ? `（ほか ${count - 1} 件も変更）` : ""}。何も保存されていません。`;
  },
  versionRequired: "この編集の元になった version か、リスト全体の basedOn を指定してください。",
  keyReused: "この Idempotency-Key は別のリクエストで使用済みです。変更ごとに新しいキーを作成してください。",
  noWrite: "このキーでは何も保存されていません。",
  listInUse: (id, users) => `リスト「${id}」は ${someOf(users, "、")} で使われています。先にそちらを変更してください。`,
  listTooLong: (line, most) => `${line} 行目のリストの項目が、上限の ${most.toLocaleString("ja")} 件を超えています。`,
  setTooLarge: (megabytes, values) =>
    `ポリシー全体の上限は ${megabytes} MB、値 ${values.toLocaleString("ja")} 個です。複数のルールで繰り返す値は名前付きリストにまとめてください。`,
};

export const messages = { en, ja };

export function dateFormat(locale: Locale, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  return new Intl.DateTimeFormat(locale === "en" ? "en-GB" : locale, options);
}
