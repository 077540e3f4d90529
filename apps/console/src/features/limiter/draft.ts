import type { Locale } from "@usher/engine";
import {
  ATTRIBUTES,
  CATEGORIES,
  DEFAULT_WAIT_MS,
  findConflicts,
  LARGEST_VALUE,
  type LimiterSettings,
  MAX_DAEMONS,
  printValue,
} from "@usher/limiter";
import { messages } from "./messages.ts";

/** The settings as they are typed: a number may be blank, or NaN for text that is none. */
export type Draft = Omit<LimiterSettings, "daemons" | "waitMs"> & { daemons?: number; waitMs?: number };

/** By field: "daemons", or "QUERY.max". */
export type DraftErrors = Partial<Record<string, string>>;

export function rangeError(value: number | undefined, min: number, max: number, locale: Locale): string | undefined {
  const fits = value === undefined || (Number.isInteger(value) && value >= min && value <= max);
  return fits ? undefined : messages[locale].wholeNumber(min, max);
}

export function findErrors(draft: Draft, locale: Locale): DraftErrors {
  const errors: DraftErrors = {};
  function check(field: string, value: number | undefined, max = LARGEST_VALUE): void {
    const error = rangeError(value, 1, max, locale);
    if (error) errors[field] = error;
  }
  check("daemons", draft.daemons, MAX_DAEMONS);
  check("waitMs", draft.waitMs);
  check("maxConcurrentQuery", draft.maxConcurrentQuery);
  for (const category of CATEGORIES) {
    for (const attribute of ATTRIBUTES) check(`${category}.${attribute}`, draft.policy[category]?.[attribute]);
  }
  for (const { category, attribute, message } of findConflicts(draft.policy, draft.maxConcurrentQuery, locale)) {
    errors[`${category}.${attribute}`] ??= message;
  }
  return errors;
}

export function sameSettings(one: LimiterSettings, other: LimiterSettings): boolean {
  const spell = ({ policy, maxConcurrentQuery, daemons, admins, waitMs, enforce }: LimiterSettings): string =>
    [printValue(policy), maxConcurrentQuery, daemons, JSON.stringify(admins), waitMs, enforce].join();
  return spell(one) === spell(other);
}

/** A value that is the default is left blank, where the field shows it as the default. */
export function draftOf({ daemons, waitMs, ...rest }: LimiterSettings): Draft {
  return {
    ...rest,
    daemons: daemons === 1 ? undefined : daemons,
    waitMs: waitMs === DEFAULT_WAIT_MS ? undefined : waitMs,
  };
}

export function settingsOf({ daemons = 1, waitMs = DEFAULT_WAIT_MS, ...rest }: Draft): LimiterSettings {
  return { ...rest, daemons, waitMs };
}
