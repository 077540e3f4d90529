import {
  type FieldError,
  HOUR_MS,
  type Locale,
  MINUTE_MS,
  type Pool,
  poolLabel,
  type Validated,
  validate,
} from "@usher/engine";
import { generateSchema } from "@usher/server/contract";
import type { Recipe, RecipeInput } from "@usher/simulator";
import { lastWeek } from "./last-week.ts";
import { messages } from "./messages.ts";

const FIRST_POOLS = 10;
const MOST_WEIGHT = 1e6;
const MOST_DEFAULT_REQUESTS = 100_000;
const SEATS_WITHOUT_INVENTORY = 50;

export type Shape = RecipeInput["shape"];
type NumberName = "count" | "hours" | "bursts" | "minutes" | "maxSeats" | "secondLicencePct" | "seed";
type ListName = "pools" | "users" | "clientHosts" | "groups" | "queues" | "projects";

export interface RecipeForm extends Record<NumberName, number | null>, Record<ListName, string[]> {
  name: string;
  shape: Shape;
  timeLimits: boolean;
  start: string | null;
}

/** With this many requests for each seat, the pools fill at the busiest times and some jobs wait. */
const SHAPE_DEFAULTS: Record<Shape, { requestsPerSeat: number; hours: number; minutes: number }> = {
  "working-day": { requestsPerSeat: 70, hours: 168, minutes: 45 },
  steady: { requestsPerSeat: 35, hours: 24, minutes: 30 },
  burst: { requestsPerSeat: 3, hours: 1, minutes: 10 },
};

function countSeats(pools: readonly Pool[]): number {
  return pools
    .flatMap(({ servers }) => servers)
    .reduce((sum, { total = 0, limit = total }) => sum + Math.min(total, limit), 0);
}

export function shapeDefaults(shape: Shape, pools: readonly Pool[]): Partial<RecipeForm> {
  const { requestsPerSeat, ...lengths } = SHAPE_DEFAULTS[shape];
  const seats = countSeats(pools.slice(0, FIRST_POOLS)) || SEATS_WITHOUT_INVENTORY;
  return { ...lengths, count: Math.min(MOST_DEFAULT_REQUESTS, seats * requestsPerSeat) };
}

const numbered = (prefix: string, count: number): string[] =>
  Array.from({ length: count }, (_, at) => `${prefix}${at + 1}`);

export function newRecipeForm(pools: readonly Pool[]): RecipeForm {
  const form = {
    ...shapeDefaults("working-day", pools),
    name: "",
    shape: "working-day",
    start: lastWeek().from,
    bursts: 1,
    maxSeats: 1,
    secondLicencePct: 10,
    timeLimits: true,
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

export function defaultName({ shape, seed }: Pick<RecipeForm, "shape" | "seed">, locale: Locale): string {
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
      const pool = known.get(label);
      const { vendor, feature } = pool ?? { vendor: typedVendor, feature: typedFeature.join(":") };
      return { vendor, feature, weight: Math.min(MOST_WEIGHT, Math.max(1, pool ? countSeats([pool]) : 1)) };
    }),
  };
  const checked = validate(generateSchema, { name: name.trim() || defaultName(form, locale), recipe }, locale);
  return checked.ok ? checked : { ok: false, errors: checked.errors.map((error) => atField(error, locale)) };
}
