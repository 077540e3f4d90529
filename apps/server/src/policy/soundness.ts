import {
  badDraws,
  DOCUMENT_KINDS,
  documentsIn,
  type FieldError,
  LIMITS,
  type Locale,
  listErrors,
  type PolicySet,
  type Pool,
  poolLabel,
  validationWording,
} from "@usher/engine";
import { invalidInput } from "../http/input.ts";
import { MEGABYTE } from "../http/large-bodies.ts";
import { Problem } from "../http/problem.ts";
import type { WritePlan } from "./changes.ts";
import type { DocumentName, VersionedEdit } from "./edits.ts";
import { measureSet } from "./fingerprint.ts";
import { usersByList } from "./list-users.ts";
import { messages } from "./messages.ts";
import { decidesAlike } from "./policy-state.ts";
import { POLICY_SIZE } from "./size.ts";

const MOST_ERRORS = 100;

async function requireWithinLimits(before: PolicySet, after: PolicySet, locale: Locale): Promise<void> {
  const say = messages[locale];
  const full = DOCUMENT_KINDS.find((kind) => documentsIn(after, kind).length > LIMITS[`${kind}s`]);
  if (full) throw invalidInput([{ path: "", message: say.tooMany(full, LIMITS[`${full}s`]) }], locale);

  const [was, is] = [await measureSet(before), await measureSet(after)];
  // A set that is over the limit already can still be cut down.
  if ((["bytes", "values"] as const).every((unit) => is[unit] <= Math.max(POLICY_SIZE[unit], was[unit]))) return;
  throw invalidInput(
    [{ path: "", message: say.setTooLarge(POLICY_SIZE.bytes / MEGABYTE, POLICY_SIZE.values) }],
    locale,
  );
}

function editOf({ edits }: WritePlan, { kind, id }: DocumentName): VersionedEdit | undefined {
  return edits.find((edit) => edit.kind === kind && edit.id === id);
}

function pathIn({ edits, pathTo }: WritePlan, edit: VersionedEdit, within: string): string {
  return [pathTo?.(edit) ?? `edits.${edits.indexOf(edit)}.value`, within].filter(Boolean).join(".");
}

/** Points each error at the edit that causes it: of the pool that draws, or else of the one that is drawn on. */
function requireDrawsFit({ pools }: PolicySet, plan: WritePlan, locale: Locale): void {
  const errors = badDraws(pools)
    .slice(0, MOST_ERRORS)
    .map(({ index, path, drawn, say }): FieldError => {
      const own = editOf(plan, { kind: "pool", id: poolLabel(pools[index] as Pool) });
      const other = editOf(plan, { kind: "pool", id: poolLabel(drawn) });
      const place = own ? pathIn(plan, own, path.join(".")) : other && pathIn(plan, other, other.value ? "draws" : "");
      return { path: place ?? "", message: say(validationWording[locale]) };
    });
  if (errors.length > 0) throw invalidInput(errors, locale);
}

/** Points each error at the edit that causes it: the rule's, or else the list's. */
async function requireListsFit(after: PolicySet, plan: WritePlan, locale: Locale): Promise<void> {
  const path = (edit: VersionedEdit, within: string): string => pathIn(plan, edit, within);

  // This also finds, in slices, the uses that `listErrors` would otherwise look for all at once.
  const users = await usersByList(after);
  const errors = new Map<string, FieldError>();
  for (const { message, list: id, valueIndex, pathInDocument, ...user } of listErrors(after, locale)) {
    const [ofUser, ofList] = [editOf(plan, user), editOf(plan, { kind: "list", id })];
    if (ofList?.value === null && ofUser === undefined) {
      const usedBy = users.get(id) ?? [];
      const detail = messages[locale].listInUse(
        id,
        usedBy.map((each) => each.id),
      );
      throw new Problem(409, "ListInUse", detail, {
        usedBy,
        errors: [{ path: plan.pathTo ? "" : path(ofList, ""), message: detail }],
      });
    }
    const place = ofList?.value ? path(ofList, `values.${valueIndex}`) : ofUser ? path(ofUser, pathInDocument) : "";
    errors.set(place, { path: place, message });
  }
  if (errors.size > 0) throw invalidInput([...errors.values()], locale);
}

/** Throws unless the set that a plan leads to is valid as a whole. */
export async function requireSound(
  before: PolicySet,
  after: PolicySet,
  plan: WritePlan,
  locale: Locale,
): Promise<void> {
  await requireWithinLimits(before, after, locale);
  if (after.pools !== before.pools) requireDrawsFit(after, plan, locale);
  if (!decidesAlike(before, after)) await requireListsFit(after, plan, locale);
}
