import { type FieldError, type Locale, type Pool, poolLabel, type Validated, validate } from "@usher/engine";
import { generateSchema } from "@usher/server/simulation/documents.ts";
import type { Recipe, RecipeInput } from "@usher/simulator";
import { lastWeek } from "./last-week.ts";
import { messages } from "./messages.ts";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const FIRST_POOLS = 10;

export type Shape = RecipeInput["shape"];
type NumberName = "count" | "hours" | "bursts" | "minutes" | "maxSeats" | "seed";
type ListName = "pools" | "users" | "clientHosts" | "groups" | "queues" | "projects";

export interface RecipeForm extends Record<NumberName, number | null>, Record<ListName, string[]> {
  name: string;
  shape: Shape;
  start: string | null;
}

export const SHAPE_DEFAULTS: Record<Shape, Partial<RecipeForm>> = {
  "working-day": { count: 5000, hours: 168, minutes: 45 },
  steady: { count: 2000, hours: 24, minutes: 30 },
  burst: { count: 200, hours: 1, minutes: 10 },
};

const numbered = (prefix: string, count: number): string[] =>
  Array.from({ length: count }, (_, at) => `${prefix}${at + 1}`);

export function newRecipeForm(pools: readonly Pool[]): RecipeForm {
  const form = {
    ...SHAPE_DEFAULTS["working-day"],
    name: "",
    shape: "working-day",
    start: lastWeek().from,
    bursts: 1,
    maxSeats: 1,
    seed: 1,
    pools: pools.slice(0, FIRST_POOLS).map(poolLabel),
    users: numbered("user", 12),
    clientHosts: [...numbered("node", 4), "login1"],
    groups: [],
    queues: [],
    projects: [],
  };
  return form as RecipeForm;
}

export function usualNameOf({ shape, seed }: Pick<RecipeForm, "shape" | "seed">, locale: Locale): string {
  const t = messages[locale];
  return t.generatedName(t.shapes[shape], seed ?? 0);
}

/** The recipe holds lengths in milliseconds and pools in two parts, so the schema's words would not fit those fields. */
function atField({ path, message }: FieldError, locale: Locale): FieldError {
  const t = messages[locale];
  const field = path.replace(/^recipe\./, "");
  if (field === "spanMs") return { path: "hours", message: t.badLength };
  if (field === "medianDurationMs") return { path: "minutes", message: t.badLength };
  return { path: field, message: field.startsWith("pools") ? t.badPools : message };
}

export function checkRecipeForm(
  { name, start, hours, minutes, bursts, pools, ...form }: RecipeForm,
  inventory: readonly Pool[],
  locale: Locale,
): Validated<{ name: string; recipe: Recipe }> {
  const known = new Map(inventory.map((pool) => [poolLabel(pool), pool]));
  const recipe = {
    ...form,
    start: start ?? "",
    spanMs: hours && hours * HOUR_MS,
    medianDurationMs: minutes && minutes * MINUTE_MS,
    // Its field is hidden for the other shapes.
    bursts: form.shape === "burst" ? bursts : undefined,
    pools: pools.map((label) => {
      const [typedVendor, ...typedFeature] = label.split(":");
      const { vendor, feature } = known.get(label) ?? { vendor: typedVendor, feature: typedFeature.join(":") };
      return { vendor, feature };
    }),
  };
  const checked = validate(generateSchema, { name: name.trim() || usualNameOf(form, locale), recipe }, locale);
  return checked.ok ? checked : { ok: false, errors: checked.errors.map((error) => atField(error, locale)) };
}
