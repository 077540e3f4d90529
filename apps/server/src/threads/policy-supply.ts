import {
  DOCUMENT_KINDS,
  type DocumentKind,
  type Documents,
  documentsIn,
  type PolicyDocument,
  type PolicySet,
} from "@usher/engine";

interface Slice {
  revision: number;
  kind: DocumentKind;
  first: number;
}

/**
 * Some documents, each as its own JSON, so that a worker can keep those that it has worked on already.
 * They come a slice at a time, because sending a large set whole would hold up the main thread.
 */
export type PolicySupply = (slice: Slice) => Promise<{ texts: string[]; total: number }>;

const CHARACTERS_IN_SLICE = 500_000;

const texts = new WeakMap<object, string>();

function toJson(document: object): string {
  const text = texts.get(document) ?? JSON.stringify(document);
  texts.set(document, text);
  return text;
}

/** The main thread's side. */
export function supplyPolicy(policy: { at(revision: number): Promise<PolicySet | undefined> }): PolicySupply {
  return async ({ revision, kind, first }) => {
    const state = await policy.at(revision);
    if (state === undefined) throw new Error(`Revision ${revision} of the rules is gone.`);
    const documents = documentsIn(state, kind);
    const slice: string[] = [];
    for (let size = 0; size < CHARACTERS_IN_SLICE && first + slice.length < documents.length; ) {
      const text = toJson(documents[first + slice.length] as PolicyDocument);
      size += text.length;
      slice.push(text);
    }
    return { texts: slice, total: documents.length };
  };
}

/** The worker's side, for one kind. Unchanged documents keep their identity, by which compiling and analysis cache their work. */
function receiveKind<Kind extends DocumentKind>(
  supply: PolicySupply,
  kind: Kind,
): (revision: number) => Promise<Documents[Kind][]> {
  let known = new Map<string, Documents[Kind]>();
  let latest: { revision: number; documents: Documents[Kind][] } | undefined;

  return async (revision) => {
    if (latest?.revision === revision) return latest.documents;
    const received: string[] = [];
    for (let total = Infinity; received.length < total; ) {
      const slice = await supply({ revision, kind, first: received.length });
      received.push(...slice.texts);
      total = slice.total;
    }
    const documents = received.map((text): Documents[Kind] => known.get(text) ?? JSON.parse(text));
    known = new Map(documents.map((document, index) => [received[index] as string, document]));
    latest = { revision, documents };
    return documents;
  };
}

export type DocumentSource = <Kind extends DocumentKind>(revision: number, kind: Kind) => Promise<Documents[Kind][]>;

/** Each kind crosses once for a revision, whether it is asked for alone or as part of the policy. */
export function receiveDocuments(supply: PolicySupply): DocumentSource {
  const receivers = Object.fromEntries(DOCUMENT_KINDS.map((kind) => [kind, receiveKind(supply, kind)])) as {
    [Kind in DocumentKind]: (revision: number) => Promise<Documents[Kind][]>;
  };
  return (revision, kind) => receivers[kind](revision);
}

export function policyFrom(documents: DocumentSource): (revision: number) => Promise<PolicySet> {
  let latest: { revision: number; set: PolicySet } | undefined;

  return async (revision) => {
    if (latest?.revision === revision) return latest.set;
    const sections: Record<string, PolicyDocument[]> = {};
    for (const kind of DOCUMENT_KINDS) sections[`${kind}s`] = await documents(revision, kind);
    latest = { revision, set: sections as unknown as PolicySet };
    return latest.set;
  };
}
