import { BUILT_IN_PREFIX, type Locale, poolLabel } from "@usher/engine";
import { poolsQuery } from "../../../api/policy.ts";
import { queryClient } from "../../../api/query-client.ts";
import { proposalQuery } from "../../proposals/proposals-api.ts";
import { messages } from "../messages.ts";
import { freeId } from "../model/free-id.ts";
import { withJson } from "../model/read-document.ts";
import { type Kind, type LooseDocument, type RuleDraft, type Saveable, toDraft } from "../model/rule-draft.ts";
import { fillTemplate, TEMPLATE_NAMES, type TemplateName } from "../model/templates.ts";
import { idsQuery, storedQuery } from "./stored-documents.ts";

/** What the address asks for: a saved one by `id`, a copy of one, a template, a `document` in JSON, an `edit` of a proposal, or a blank. */
export interface Origin {
  kind: Kind;
  id?: string;
  from?: string;
  template?: string;
  document?: string;
  proposal?: string;
  edit?: string;
}

/** Where a draft that began so is kept. */
export function draftPlace({ kind, id, from, template, document, proposal, edit }: Origin): string {
  return id === undefined
    ? `${kind}.new.${[from, template, document, edit && proposal, edit].join("/")}`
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

async function openProposed(kind: Kind, proposal: string, id: string): Promise<RuleDraft | null> {
  const { edits } = await queryClient.fetchQuery(proposalQuery(proposal));
  const find = (wanted: string): (typeof edits)[number] | undefined =>
    edits.find((edit) => edit.kind === kind && edit.id === wanted);
  const proposed = find(id);
  if (!proposed?.value) return null;
  const document = proposed.value as Saveable;
  const savedId = proposed.renamedFrom ?? id;
  const version = find(savedId)?.version;
  const stored = typeof version === "number" ? await queryClient.fetchQuery(storedQuery(kind, savedId)) : undefined;
  const seen =
    typeof version !== "number" || (stored && stored.version <= version)
      ? (stored ?? undefined)
      : { document: { ...document, id: savedId }, version, isVersionOnly: true };
  const alongside = edits.filter((edit) => edit.kind === "list" && edit.version === null);
  return { ...toDraft(kind, document, seen), alongside };
}

async function openGiven(kind: Kind, json: string): Promise<RuleDraft> {
  const draft = withJson(toDraft(kind, {}), json);
  return { ...draft, values: { ...draft.values, id: freeId(draft.values.id, await takenIds(kind)) } };
}

/** Null if the address names one that does not exist. */
export async function openDraft(origin: Origin, locale: Locale): Promise<RuleDraft | null> {
  const { kind, id, from, proposal, edit } = origin;
  if (proposal !== undefined && edit !== undefined) return openProposed(kind, proposal, edit);
  if (origin.document !== undefined) return openGiven(kind, origin.document);
  const source = id ?? from;
  if (source === undefined) {
    const template = TEMPLATE_NAMES.find((name) => kind === "rule" && name === origin.template);
    return toDraft(kind, template ? await templateDocument(template, locale) : {});
  }
  const stored = await queryClient.fetchQuery(storedQuery(kind, source));
  if (stored === null) return null;
  if (id !== undefined) return toDraft(kind, stored.document, stored);
  const name = source.startsWith(BUILT_IN_PREFIX) ? source.slice(BUILT_IN_PREFIX.length) : source;
  return toDraft(kind, { ...stored.document, id: freeId(name, await takenIds(kind), "-copy") });
}
