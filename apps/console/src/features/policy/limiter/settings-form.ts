import type { Locale } from "@usher/engine";
import {
  ATTRIBUTES,
  CATEGORIES,
  DEFAULT_WAIT_MS,
  findConflicts,
  LARGEST_VALUE,
  type LimiterSettings,
  limiterSettingsSchema,
  MAX_DAEMONS,
  mapCategories,
  printValue,
} from "@usher/limiter";
import * as z from "zod";
import { isSame } from "../draft/merge.ts";
import { messages } from "./messages.ts";

/** The settings as they are typed: a number may be blank, or NaN for text that is none. */
export type SettingsForm = Omit<LimiterSettings, "daemons" | "waitMs"> & { daemons?: number; waitMs?: number };

/** JSON turns NaN into null. */
const typedNumber = z.union([z.number(), z.null().transform(() => Number.NaN)]).optional();
const typedLimits = z.object({ max: typedNumber, nominal: typedNumber, throttle: typedNumber }).optional();

export interface LimiterDraft {
  form: SettingsForm;
  /** What was saved when the edit began. */
  base: { revision: number; settings: LimiterSettings };
}

export const limiterDraftSchema: z.ZodType<LimiterDraft> = z.object({
  form: z.object({
    policy: z.object(mapCategories(() => typedLimits)),
    maxConcurrentQuery: typedNumber,
    daemons: typedNumber,
    waitMs: typedNumber,
    admins: z.array(z.string()),
    enforce: z.boolean(),
  }),
  base: z.object({ revision: z.number(), settings: limiterSettingsSchema }),
});

/** By field: "daemons", or "QUERY.max". */
export type FormErrors = Partial<Record<string, string>>;

export function rangeError(value: number | undefined, min: number, max: number, locale: Locale): string | undefined {
  const fits = value === undefined || (Number.isInteger(value) && value >= min && value <= max);
  return fits ? undefined : messages[locale].wholeNumber(min, max);
}

export function findErrors(draft: SettingsForm, locale: Locale): FormErrors {
  const errors: FormErrors = {};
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
export function toForm({ daemons, waitMs, ...rest }: LimiterSettings): SettingsForm {
  return {
    ...rest,
    daemons: daemons === 1 ? undefined : daemons,
    waitMs: waitMs === DEFAULT_WAIT_MS ? undefined : waitMs,
  };
}

export function toSettings({ daemons = 1, waitMs = DEFAULT_WAIT_MS, ...rest }: SettingsForm): LimiterSettings {
  return { ...rest, daemons, waitMs };
}

function keepChanged<Fields extends object>(base: Fields, mine: Fields, theirs: Fields): Fields {
  const names = Object.keys({ ...base, ...mine }) as (keyof Fields)[];
  const changed = names.filter((name) => !isSame(base[name], mine[name]));
  return { ...theirs, ...Object.fromEntries(changed.map((name) => [name, mine[name]])) };
}

/** Their settings, with only the fields that I changed from `base` laid over them. */
export function mergeForms(base: SettingsForm, mine: SettingsForm, theirs: SettingsForm): SettingsForm {
  const policy = mapCategories((category) =>
    keepChanged(base.policy[category] ?? {}, mine.policy[category] ?? {}, theirs.policy[category] ?? {}),
  );
  return { ...keepChanged(base, mine, theirs), policy };
}
