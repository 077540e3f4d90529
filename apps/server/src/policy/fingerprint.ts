import { hash } from "node:crypto";
import { DOCUMENT_KINDS, documentsIn, type PolicySet } from "@usher/engine";
import { countValues } from "../http/count-values.ts";
import { paced } from "../http/pace.ts";
import type { Size } from "./size.ts";

export const FINGERPRINT = /^sha256-[0-9a-f]{32}$/;

interface Measure extends Size {
  digest: string;
}

/** Kept for each document and each section, so that after a write only what changed is measured again. */
const measures = new WeakMap<object, Measure>();

function measureDocument(document: object): Measure {
  let measure = measures.get(document);
  if (measure === undefined) {
    const json = Buffer.from(JSON.stringify(document));
    measure = { digest: hash("sha256", json, "base64url"), bytes: json.length + 1, values: countValues(json) + 1 };
    measures.set(document, measure);
  }
  return measure;
}

export async function measureSection(documents: readonly object[]): Promise<Measure> {
  const known = measures.get(documents);
  if (known) return known;
  const digests: string[] = [];
  let [bytes, values] = [0, 0];
  for await (const document of paced(documents)) {
    const measure = measureDocument(document);
    digests.push(measure.digest);
    bytes += measure.bytes;
    values += measure.values;
  }
  const measure = { digest: hash("sha256", digests.join(), "base64url"), bytes, values };
  measures.set(documents, measure);
  return measure;
}

/** Documents have been through their schemas, which fix the order of keys. */
export function isSameDocument(a: object | null, b: object | null): boolean {
  return a === b || (a !== null && b !== null && measureDocument(a).digest === measureDocument(b).digest);
}

export async function measureSet(set: PolicySet): Promise<Measure> {
  // Without lists, a set has the fingerprint that files exported before there were any still carry.
  const kinds = DOCUMENT_KINDS.filter((kind) => kind !== "list" || set.lists.length > 0);
  const sections: Measure[] = [];
  for (const kind of kinds) sections.push(await measureSection(documentsIn(set, kind)));
  return {
    digest: `sha256-${hash("sha256", sections.map(({ digest }) => digest).join()).slice(0, 32)}`,
    bytes: sections.reduce((sum, { bytes }) => sum + bytes, 0),
    values: sections.reduce((sum, { values }) => sum + values, 0),
  };
}

/** Names a set by its content: two stores that hold the same set agree on it, whatever their histories. */
export async function fingerprint(set: PolicySet): Promise<string> {
  return (await measureSet(set)).digest;
}
