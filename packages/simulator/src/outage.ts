import { type Locale, nameSchema, offsetSchema, translated, type Validated, validate } from "@usher/engine";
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

/** An outage as people give it, in epoch milliseconds. */
export interface TimedOutage {
  server: string | undefined;
  from: number;
  to?: number;
}

/** Places it on the timeline of a workload that begins at `start`. Errors have the paths of `outageSchema`. */
export function placeOutage(
  { server, from, to }: TimedOutage,
  start: number,
  locale: Locale = "en",
): Validated<Outage> {
  const t = messages[locale];
  const mistake = (path: string, message: string): Validated<Outage> => ({ ok: false, errors: [{ path, message }] });
  if (to !== undefined && to <= from) return mistake("toMs", t.outageBackwards);
  if (to !== undefined && to <= start) return mistake("toMs", t.outageTooEarly);
  return validate(
    outageSchema,
    { server, fromMs: Math.max(0, from - start), toMs: to === undefined ? to : to - start },
    locale,
  );
}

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
