import { addressOf, instantSchema, type Pool, targetKeysOf, type Validated, validate } from "@usher/engine";
import { outageEvents, placeOutage, type ServerEvent } from "@usher/simulator";
import type { z } from "zod";
import { printable } from "../output/print.ts";

export function flagValue<Schema extends z.ZodType>(flag: string, schema: Schema, value: unknown): z.output<Schema> {
  return accepted(flag, validate(schema, value));
}

function accepted<Value>(flag: string, checked: Validated<Value>): Value {
  if (!checked.ok) throw new Error(printable(`${flag}: ${checked.errors[0]?.message}`));
  return checked.value;
}

export function readOutageFlags(flags: readonly string[], start: number, pools: readonly Pool[]): ServerEvent[] {
  const servers = pools.flatMap((pool) => pool.servers);
  const known = new Set(servers.flatMap(targetKeysOf));
  const outages = flags.map((text) => {
    const flag = `--outage ${text}`;
    const [, server = "", from, to] = /^([^=]*)=([^/]*)(?:\/(.*))?$/s.exec(text) ?? [];
    if (from === undefined) throw new Error(printable(`${flag}: write SERVER=FROM or SERVER=FROM/TO.`));
    if (!known.has(server.toLowerCase())) {
      const examples = [...new Set(servers.map(addressOf))].slice(0, 5).join(", ");
      throw new Error(printable(`${flag}: no pool has that server. Servers include ${examples}.`));
    }
    const timeOf = (instant: string): number => Date.parse(flagValue(flag, instantSchema, instant));
    return accepted(flag, placeOutage({ server, from: timeOf(from), to: to === undefined ? to : timeOf(to) }, start));
  });
  return outageEvents(outages);
}
