import {
  addressOf,
  DOCUMENT_KINDS,
  describeReservation,
  describeRule,
  escapeControls,
  type Locale,
  type NamedList,
  ownSeats,
  type Pool,
  poolLabel,
  type Server,
  type ServerNamer,
  serverNamer,
  targetsOf,
} from "@usher/engine";
import { z } from "zod";
import { paced } from "../../http/pace.ts";
import { type Change, changeType } from "../changes.ts";
import { describeCheck } from "../describe-check.ts";
import { dateFormat } from "../messages.ts";
import { type ChangeWording, changeWording } from "./change-wording.ts";

const sideSchema = z.object({ sentence: z.string(), document: z.unknown() }).nullable();

export const describedChangeSchema = z.object({
  kind: z.enum([...DOCUMENT_KINDS, "poolOrder"]),
  id: z.string(),
  renamedFrom: z.string().optional(),
  type: z.enum(["added", "changed", "removed"]),
  before: sideSchema,
  after: sideSchema,
  details: z.array(z.string()).describe("What the two sentences do not show, such as a new priority"),
});

export type DescribedChange = z.infer<typeof describedChangeSchema>;

type Fields = Record<string, unknown>;
type Voice = ChangeWording & { locale: Locale; instants: Intl.DateTimeFormat };

const INSTANT_FIELDS = ["effectiveFrom", "effectiveTo", "start"];

function nameServers(...pools: (Pool | null)[]): ServerNamer {
  return serverNamer(pools.flatMap((pool) => pool?.servers.map(addressOf) ?? []));
}

/** Both sides share their names for servers, so that a changed port or domain shows in the sentence. */
function describeSides(change: Change, locale: Locale): (string | null)[] {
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
    case "list":
      return [change.before, change.after].map((list) => list && say.list(list.id, list.values));
    case "check":
      return [change.before, change.after].map((side) => side && describeCheck(side, locale));
    case "pool": {
      const name = nameServers(change.before, change.after);
      const listSeats = ({ servers }: Pool): string[] =>
        servers.map((one) => say.seatsOn(ownSeats(one), name(addressOf(one))));
      return [change.before, change.after].map((pool) => pool && say.pool(poolLabel(pool), listSeats(pool)));
    }
    case "poolOrder":
      return [change.before, change.after].map((labels) => labels && say.poolOrder(labels));
  }
}

function fieldDetails(before: Fields, after: Fields, say: Voice): string[] {
  const details = Object.entries(say.fields).flatMap(([key, field]) => {
    if (JSON.stringify(before[key]) === JSON.stringify(after[key])) return [];
    const show = (value: unknown): string => {
      if (INSTANT_FIELDS.includes(key)) return say.instants.format(new Date(String(value)));
      if (key === "expiries")
        return (value as NonNullable<Server["expiries"]>).map(({ date, seats }) => say.expiry(date, seats)).join(", ");
      return key === "description" ? say.quoted(String(value)) : String(value);
    };
    if (before[key] === undefined) return say.set(field, show(after[key]));
    if (after[key] === undefined) return say.cleared(field, show(before[key]));
    const [from, to] = [show(before[key]), show(after[key])];
    return from === to ? [] : say.changed(field, from, to);
  });
  if ((before.enabled ?? true) !== (after.enabled ?? true)) details.unshift(after.enabled ? say.enabled : say.disabled);
  if (!before.desktops !== !after.desktops) details.unshift(after.desktops ? say.atServer : say.jobsAlone);
  if (before.healthy !== after.healthy) details.unshift(after.healthy ? say.healthy : say.unhealthy);
  return details;
}

function serverDetails(before: Pool, after: Pool, say: Voice): string[] {
  const name = nameServers(before, after);
  const old = new Map(before.servers.map((server) => [addressOf(server), server]));
  return after.servers.flatMap((server) => {
    const details = fieldDetails({ ...(old.get(addressOf(server)) ?? server) }, { ...server }, say);
    return details.map((detail) => say.ofServer(name(addressOf(server)), detail));
  });
}

function valueDetails(before: NamedList, after: NamedList, say: Voice): string[] {
  const [was, is] = [new Set(before.values), new Set(after.values)];
  const [added, removed] = [[...is].filter((value) => !was.has(value)), [...was].filter((value) => !is.has(value))];
  return [
    ...(added.length > 0 ? [say.valuesAdded(added)] : []),
    ...(removed.length > 0 ? [say.valuesRemoved(removed)] : []),
  ];
}

function describeDetails(change: Change, say: Voice): string[] {
  if (change.after === null || change.kind === "poolOrder") return [];
  if (change.kind === "pool") return change.before ? serverDetails(change.before, change.after, say) : [];
  const details = fieldDetails({ id: change.id, ...change.before }, { ...change.after }, say);
  return change.kind === "list" && change.before
    ? [...valueDetails(change.before, change.after, say), ...details]
    : details;
}

function describeChange(change: Change, say: Voice): DescribedChange {
  const [was, is] = describeSides(change, say.locale);
  const details = describeDetails(change, say);
  return {
    kind: change.kind,
    id: change.id,
    renamedFrom: change.renamedFrom,
    type: changeType(change),
    before: was ? { sentence: escapeControls(was), document: change.before } : null,
    after: is ? { sentence: escapeControls(is), document: change.after } : null,
    details: was === is && details.length === 0 ? [say.onlyInJson] : details.map(escapeControls),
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
