import type { Locale } from "@usher/engine";
import { messages } from "./messages.ts";

export const CATEGORIES = ["QUERY", "SUBMISSION", "OTHER"] as const;
export type Category = (typeof CATEGORIES)[number];

export const ATTRIBUTES = ["max", "nominal", "throttle"] as const;
export type Attribute = (typeof ATTRIBUTES)[number];

export type Limits = Record<Attribute, number>;
export type Policy = Record<Category, Limits>;
/** Only what the admin wrote. It is kept apart from `Policy` so that a default is never written back as a choice. */
export type StatedPolicy = Partial<Record<Category, Partial<Limits>>>;

export const LARGEST_VALUE = 2_147_483_647;
export const DEFAULT_WAIT_MS = 15_000;
export const DEFAULT_RETRY_DELAY_MS = 1000;
export const MAX_DAEMONS = 64;

export function mapCategories<T>(make: (category: Category) => T): Record<Category, T> {
  return { QUERY: make("QUERY"), SUBMISSION: make("SUBMISSION"), OTHER: make("OTHER") };
}

export function resolveLimits(stated: Partial<Limits> = {}): Limits {
  const max = stated.max ?? Math.max(100, stated.nominal ?? 0);
  return { max, nominal: stated.nominal ?? Math.min(50, max), throttle: stated.throttle ?? 1 };
}

export function resolvePolicy(stated: StatedPolicy): Policy {
  return mapCategories((category) => resolveLimits(stated[category]));
}

/** One daemon's part of `nominal` and of the throttled rate. `max` is not shared out: it holds for the cluster. */
export function daemonShare(limits: Limits, daemons: number): Limits {
  return {
    max: limits.max,
    nominal: Math.max(1, Math.floor(limits.nominal / daemons)),
    throttle: limits.throttle * daemons,
  };
}

/** The value of a setting, or undefined if the text is no positive whole number that LSF can hold. */
export function readValue(text: string): number | undefined {
  const value = /^\d+$/.test(text) ? Number(text) : 0;
  return value >= 1 && value <= LARGEST_VALUE ? value : undefined;
}

export type Conflict = { category: Category; attribute: Attribute; message: string };

/** Values that are each well formed but cannot stand together. */
export function findConflicts(stated: StatedPolicy, maxConcurrentQuery?: number, locale: Locale = "en"): Conflict[] {
  const words = messages[locale];
  const conflicts: Conflict[] = [];
  for (const category of CATEGORIES) {
    const limits = stated[category] ?? {};
    for (const attribute of ["max", "nominal"] as const) {
      const value = limits[attribute];
      if (value === undefined) continue;
      if (limits.max !== undefined && value > limits.max) {
        conflicts.push({ category, attribute, message: words.nominalAboveMax(category, value, limits.max) });
      } else if (maxConcurrentQuery !== undefined && value > maxConcurrentQuery) {
        const message = words.aboveConcurrent(category, attribute, value, maxConcurrentQuery);
        conflicts.push({ category, attribute, message });
      }
    }
  }
  return conflicts;
}
