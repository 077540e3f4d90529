import type { Locale } from "@usher/engine";
import type { Kind } from "./policy-set.ts";

const JA_KINDS: Record<Kind, string> = { rule: "ルール", reservation: "予約", pool: "プール", check: "チェック" };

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
  howToOverride: "To make it anyway, give a reason with ?override=.",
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
  howToOverride: "それでも変更するには、?override= で理由を指定してください。",
};

export const messages = { en, ja };

export function dateFormat(locale: Locale, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  return new Intl.DateTimeFormat(locale === "en" ? "en-GB" : locale, options);
}
