import {
  addressOf,
  describeReservation,
  describeRule,
  type Locale,
  type Pool,
  poolLabel,
  type ServerNamer,
  serverNamer,
  targetsOf,
} from "@usher/engine";
import { z } from "zod";
import { describeCheck } from "../describe-check.ts";
import { dateFormat } from "../messages.ts";
import { paced } from "../pace.ts";
import { type Change, isSame, KINDS } from "../policy-set.ts";
import { type ChangeWording, changeWording } from "./change-wording.ts";

const sideSchema = z.object({ sentence: z.string(), document: z.unknown() }).nullable();

export const describedChangeSchema = z.object({
  kind: z.enum([...KINDS, "poolOrder"]),
  id: z.string(),
  type: z.enum(["added", "changed", "removed"]),
  before: sideSchema,
  after: sideSchema,
  details: z.array(z.string()).describe("What the two sentences do not show, such as a new priority"),
});

export type DescribedChange = z.infer<typeof describedChangeSchema>;

type Fields = Record<string, unknown>;
type Voice = ChangeWording & { locale: Locale; instants: Intl.DateTimeFormat };

const INSTANT_FIELDS = ["effectiveFrom", "effectiveTo", "start"];

export function typeOf({ before, after }: Change): DescribedChange["type"] {
  return before === null ? "added" : after === null ? "removed" : "changed";
}

function namerOfPools(...pools: (Pool | null)[]): ServerNamer {
  return serverNamer(pools.flatMap((pool) => pool?.servers.map(addressOf) ?? []));
}

/** Both sides share their names for servers, so that a changed port or domain shows in the sentence. */
function sentencesOf(change: Change, locale: Locale): (string | null)[] {
  const say = changeWording[locale];
  switch (change.kind) {
    case "rule": {
      const sides = [change.before, change.after];
      const targets = sides.flatMap((rule) => rule?.then.flatMap(targetsOf) ?? []);
      const name = serverNamer(targets.map(({ target }) => target));
      return sides.map((rule) => rule && describeRule(rule, locale, name));
    }
    case "reservation":
      return [change.before, change.after].map((side) => side && describeReservation(side, locale));
    case "check":
      return [change.before, change.after].map((side) => side && describeCheck(side, locale));
    case "pool": {
      const name = namerOfPools(change.before, change.after);
      const seatsOf = ({ servers }: Pool): string[] =>
        servers.map((one) => say.seatsOn(one.total, name(addressOf(one))));
      return [change.before, change.after].map((pool) => pool && say.pool(poolLabel(pool), seatsOf(pool)));
    }
    case "poolOrder":
      return [change.before, change.after].map((labels) => labels && say.poolOrder(labels));
  }
}

function fieldDetails(before: Fields, after: Fields, say: Voice): string[] {
  const details = Object.entries(say.fields).flatMap(([key, field]) => {
    if (isSame(before[key], after[key])) return [];
    const show = (value: unknown): string => {
      if (INSTANT_FIELDS.includes(key)) return say.instants.format(new Date(String(value)));
      return key === "description" ? say.quoted(String(value)) : String(value);
    };
    if (before[key] === undefined) return say.set(field, show(after[key]));
    if (after[key] === undefined) return say.cleared(field, show(before[key]));
    const [from, to] = [show(before[key]), show(after[key])];
    return from === to ? [] : say.changed(field, from, to);
  });
  if ((before.enabled ?? true) !== (after.enabled ?? true)) details.unshift(after.enabled ? say.enabled : say.disabled);
  if (before.healthy !== after.healthy) details.unshift(after.healthy ? say.healthy : say.unhealthy);
  return details;
}

function serverDetails(before: Pool, after: Pool, say: Voice): string[] {
  const name = namerOfPools(before, after);
  const old = new Map(before.servers.map((server) => [addressOf(server), server]));
  return after.servers.flatMap((server) => {
    const details = fieldDetails({ ...(old.get(addressOf(server)) ?? server) }, { ...server }, say);
    return details.map((detail) => say.ofServer(name(addressOf(server)), detail));
  });
}

function detailsOf(change: Change, say: Voice): string[] {
  if (change.after === null || change.kind === "poolOrder") return [];
  if (change.kind === "pool") return change.before ? serverDetails(change.before, change.after, say) : [];
  return fieldDetails({ id: change.id, ...change.before }, { ...change.after }, say);
}

function describeChange(change: Change, say: Voice): DescribedChange {
  const [was, is] = sentencesOf(change, say.locale);
  const details = detailsOf(change, say);
  return {
    kind: change.kind,
    id: change.id,
    type: typeOf(change),
    before: was ? { sentence: was, document: change.before } : null,
    after: is ? { sentence: is, document: change.after } : null,
    details: was === is && details.length === 0 ? [say.onlyInJson] : details,
  };
}

export async function describeChanges(
  changes: readonly Change[],
  locale: Locale,
  timeZone: string,
): Promise<DescribedChange[]> {
  const instants = dateFormat(locale, { dateStyle: "medium", timeStyle: "long", timeZone });
  const say = { ...changeWording[locale], locale, instants };
  const described: DescribedChange[] = [];
  for await (const change of paced(changes)) described.push(describeChange(change, say));
  return described;
}
