import { comparesOf, FACTS, type FieldError, type Locale } from "@usher/engine";
import { SIMULATION_LIMITS } from "./limits.ts";
import { messages } from "./messages.ts";
import type { Scenario } from "./scenario.ts";
import type { Setup } from "./setup.ts";

type Choice = Scenario["explain"];

/** An item of a trace takes about this many characters. */
const ITEM_LENGTH = 150;
const ITEMS_IN_EVERY_TRACE = 4;

export function chosenRows(choice: Choice): ((row: number) => boolean) | undefined {
  if (!Array.isArray(choice)) return choice ? () => true : undefined;
  const rows = new Set(choice);
  return (row) => rows.has(row);
}

/** Refuses indexes past the end, and more traces than one answer can hold. One trace is always allowed. */
export function explainErrors(choice: Choice, count: number, setup: Setup, locale: Locale): FieldError[] {
  if (!choice) return [];
  const stray = choice === true ? -1 : choice.findIndex((index) => index >= count);
  if (stray >= 0) return [{ path: `explain.${stray}`, message: messages[locale].noSuchRequest(count) }];
  const wanted = choice === true ? count : choice.length;
  if (wanted <= 1) return [];
  const most = Math.max(1, Math.floor(SIMULATION_LIMITS.explainedItems / itemsInTrace(setup)));
  return wanted > most ? [{ path: "explain", message: messages[locale].explainTooLarge(most) }] : [];
}

function itemsInTrace({ policy, pools, waiting }: Setup): number {
  const servers = pools.reduce((most, pool) => Math.max(most, pool.servers.length), 0);
  let items = ITEMS_IN_EVERY_TRACE + servers;
  for (const rule of policy.rules) {
    items += 1 + JSON.stringify(rule).length / ITEM_LENGTH;
    for (const { compare } of comparesOf(rule.when)) if (FACTS[compare.fact].group === "server") items += servers / 2;
  }
  let reservedLength = 0;
  for (const ofPool of policy.reservationsByPool.values()) {
    reservedLength = Math.max(reservedLength, JSON.stringify(ofPool.map(({ source }) => source)).length);
  }
  // A job that waited has a second trace, of its admission.
  return (items + reservedLength / ITEM_LENGTH) * (waiting ? 2 : 1);
}
