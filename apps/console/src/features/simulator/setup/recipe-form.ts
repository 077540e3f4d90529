import { type Pool, poolLabel } from "@usher/engine";
import type { RecipeInput } from "@usher/simulator";
import { lastWeek } from "./last-week.ts";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const FIRST_POOLS = 10;

export type Shape = RecipeInput["shape"];
export type NumberName = "count" | "hours" | "bursts" | "minutes" | "maxSeats" | "seed";
export type ListName = "pools" | "users" | "clientHosts" | "groups" | "queues" | "projects";

export interface RecipeForm extends Record<NumberName, number | null>, Record<ListName, string[]> {
  shape: Shape;
  start: string;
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

/** A blank or unreadable number goes as it is, for the server to name. */
export function recipeOf({ hours, minutes, pools, ...form }: RecipeForm, inventory: readonly Pool[]): RecipeInput {
  const known = new Map(inventory.map((pool) => [poolLabel(pool), pool]));
  const recipe = {
    ...form,
    spanMs: hours && hours * HOUR_MS,
    medianDurationMs: minutes && minutes * MINUTE_MS,
    pools: pools.map((label) => {
      const [typedVendor, ...typedFeature] = label.split(":");
      const { vendor, feature } = known.get(label) ?? { vendor: typedVendor, feature: typedFeature.join(":") };
      return { vendor, feature };
    }),
  };
  return recipe as RecipeInput;
}
