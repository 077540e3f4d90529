import { BUILT_IN_PREFIX, type Locale, poolLabel } from "@usher/engine";
import { poolsQuery } from "../../../../api/policy.ts";
import { queryClient } from "../../../../api/query-client.ts";
import { loadProposed } from "../../draft/base.ts";
import { messages } from "../messages.ts";
import { freeId } from "../model/free-id.ts";
import { withJson } from "../model/read-document.ts";
import { type Kind, type LooseDocument, type RuleDraft, toDraft } from "../model/rule-draft.ts";
import { fillTemplate, TEMPLATE_NAMES, type TemplateName } from "../model/templates.ts";
import { idsQuery, storedQuery } from "./stored-documents.ts";

/** What the address asks for: a stored one by `id`, a copy of one, a template, a `document` in JSON, or a blank. */
export interface Origin {
  kind: Kind;
  id?: string;
  from?: string;
  template?: string;
  document?: string;
  /** The id of the proposal that is its base. */
  proposal?: string;
}

/** Where a draft that began so is kept. */
export function draftKeyOf({ kind, id, from, template, document, proposal }: Origin): string {
  return id === undefined || proposal !== undefined
    ? `${kind}.new.${[from, template, document, proposal, id].join("/")}`
    : `${kind}.edit.${id}`;
}

async function takenIds(kind: Kind): Promise<Set<string>> {
  return new Set(await queryClient.fetchQuery(idsQuery(kind)));
}

export async function templateDocument(name: TemplateName, locale: Locale): Promise<LooseDocument> {
  const [{ pools, samples }, taken] = await Promise.all([queryClient.fetchQuery(poolsQuery), takenIds("rule")]);
  const sampleLabels = new Set(samples.map(poolLabel));
  const own = pools.filter((pool) => !sampleLabels.has(poolLabel(pool)));
  const { description } = messages[locale].templateNames[name];
  return { ...fillTemplate(name, own.length > 0 ? own : pools), id: freeId(name, taken), description };
}

async function openGiven(kind: Kind, json: string): Promise<RuleDraft> {
  const draft = withJson(toDraft(kind, {}), json);
  return { ...draft, values: { ...draft.values, id: freeId(draft.values.id, await takenIds(kind)) } };
}

/** Null if the address names one that does not exist. */
export async function openDraft(origin: Origin, locale: Locale): Promise<RuleDraft | null> {
  const { kind, id, from, proposal } = origin;
  await loadProposed(proposal);
  if (origin.document !== undefined) return openGiven(kind, origin.document);
  const source = id ?? from;
  if (source === undefined) {
    const template = TEMPLATE_NAMES.find((name) => kind === "rule" && name === origin.template);
    return toDraft(kind, template ? await templateDocument(template, locale) : {});
  }
  const stored = await queryClient.fetchQuery(storedQuery(kind, source, proposal));
  if (stored === null) return null;
  if (id !== undefined) return toDraft(kind, stored.document, stored);
  const name = source.startsWith(BUILT_IN_PREFIX) ? source.slice(BUILT_IN_PREFIX.length) : source;
  return toDraft(kind, { ...stored.document, id: freeId(name, await takenIds(kind), "-copy") });
}
