/** Puts `value` at a dotted path of the document. */
export interface Correction {
  label: string;
  path: string;
  value: unknown;
}

/** Something valid that was probably not meant, and that shows in one field, with no proof needed. */
export interface Slip {
  code: "UnknownName" | "UnknownTarget" | "ServerConditionDenies" | "LiteralText";
  path: string;
  message: string;
  correction?: Correction;
}

function withValue(item: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const copy = (Array.isArray(item) ? [...item] : { ...(item as object) }) as Record<string, unknown>;
  copy[key] = withValue(copy[key], rest, value);
  return copy;
}

export function corrected<Document>(document: Document, { path, value }: Correction): Document {
  return withValue(document, path.split("."), value) as Document;
}
