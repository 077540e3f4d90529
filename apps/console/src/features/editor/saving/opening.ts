import { BUILT_IN_PREFIX, type Locale, poolLabel } from "@usher/engine";
import { poolsQuery, reservationsQuery, rulesQuery } from "../../../api/policy.ts";
import { queryClient } from "../../../api/query-client.ts";
import { type Draft, draftOf, type Kind } from "../draft/draft.ts";
import { freeId, TEMPLATE_NAMES, type TemplateName, templateOf } from "../draft/templates.ts";
import { messages } from "../messages.ts";
import { loadDocument, type Stored, type Version } from "./documents-api.ts";
import { readKeptDraft } from "./kept-drafts.ts";

/** What the address asks for: a saved one by `id`, a copy of one, a template, or a blank. */
export interface Origin {
  kind: Kind;
  id?: string;
  from?: string;
  template?: string;
}

/** What the draft counts as changed from, and the stored version that a save would replace. */
export interface Baseline {
  draft: Draft;
  version?: Version;
}

export interface Opening {
  baseline: Baseline;
  /** The saved one has been deleted, and only the kept draft is left. */
  isGone: boolean;
}

export function draftKeyOf({ kind, id, from, template }: Origin): string {
  return id === undefined ? `${kind}.new.${from ?? ""}/${template ?? ""}` : `${kind}.edit.${id}`;
}

export function baselineOf(kind: Kind, { document, etag }: Stored): Baseline {
  return { draft: draftOf(kind, document), version: { id: document.id, etag } };
}

async function takenIds(kind: Kind): Promise<Set<string>> {
  const { meta } = await (kind === "rule"
    ? queryClient.ensureQueryData(rulesQuery)
    : queryClient.ensureQueryData(reservationsQuery));
  return new Set(meta.map(({ id }) => id));
}

export async function templateDraft(name: TemplateName, locale: Locale): Promise<Draft> {
  const [{ pools, samples }, taken] = await Promise.all([queryClient.fetchQuery(poolsQuery), takenIds("rule")]);
  const sampleLabels = new Set(samples.map(poolLabel));
  const own = pools.filter((pool) => !sampleLabels.has(poolLabel(pool)));
  const { description } = messages[locale].templateNames[name];
  return draftOf("rule", { ...templateOf(name, own.length > 0 ? own : pools), id: freeId(name, taken), description });
}

/** Null if the address names one that does not exist, and no draft of it was kept. */
export async function open(origin: Origin, locale: Locale): Promise<Opening | null> {
  const { kind, id, from } = origin;
  const template = TEMPLATE_NAMES.find((name) => kind === "rule" && name === origin.template);
  const source = id ?? from;
  if (source === undefined) {
    return { baseline: { draft: template ? await templateDraft(template, locale) : draftOf(kind, {}) }, isGone: false };
  }
  const stored = await loadDocument(kind, source);
  if (stored === undefined) {
    return readKeptDraft(draftKeyOf(origin))
      ? { baseline: { draft: draftOf(kind, {}) }, isGone: id !== undefined }
      : null;
  }
  if (id !== undefined) return { baseline: baselineOf(kind, stored), isGone: false };
  const name = source.startsWith(BUILT_IN_PREFIX) ? source.slice(BUILT_IN_PREFIX.length) : source;
  const copy = { ...stored.document, id: freeId(`${name}-copy`, await takenIds(kind)) };
  return { baseline: { draft: draftOf(kind, copy) }, isGone: false };
}
