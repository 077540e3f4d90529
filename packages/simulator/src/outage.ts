import { nameSchema, offsetSchema, translated } from "@usher/engine";
import * as z from "zod";
import { messages } from "./messages.ts";
import type { ServerEvent } from "./scenario.ts";

/** A server is down from `fromMs` until `toMs`, or to the end. */
export const outageSchema = z
  .strictObject({ server: nameSchema, fromMs: offsetSchema, toMs: offsetSchema.optional() })
  .refine(({ fromMs, toMs }) => toMs === undefined || toMs > fromMs, {
    path: ["toMs"],
    ...translated((locale) => messages[locale].outageBackwards),
  });

export type Outage = z.output<typeof outageSchema>;

/** Where outages of one server overlap, it comes back when the last of them ends. */
export function outageEvents(outages: readonly Outage[]): ServerEvent[] {
  const merged: Required<Outage>[] = [];
  const latest = new Map<string, Required<Outage>>();
  for (const { server, fromMs, toMs = Infinity } of outages.toSorted((a, b) => a.fromMs - b.fromMs)) {
    const open = latest.get(server.toLowerCase());
    if (open !== undefined && fromMs <= open.toMs) open.toMs = Math.max(open.toMs, toMs);
    else {
      const outage = { server, fromMs, toMs };
      merged.push(outage);
      latest.set(server.toLowerCase(), outage);
    }
  }
  return merged.flatMap(({ server, fromMs, toMs }) => [
    { atMs: fromMs, server, healthy: false },
    ...(toMs === Infinity ? [] : [{ atMs: toMs, server, healthy: true }]),
  ]);
}
