import * as z from "zod";
import { BUILT_IN_PREFIX } from "../catalog/built-ins.ts";
import { LIMITS } from "../catalog/limits.ts";
import { isTimeZone } from "../match/local-clock.ts";
import { because } from "./validate.ts";

/** PostgreSQL's text and a process's environment cannot hold a NUL. */
export const textSchema = z
  .string()
  .max(LIMITS.textLength)
  .refine(
    (text) => !text.includes("\0"),
    because((words) => words.nul),
  );

export const nameSchema = textSchema.min(1);
/** ISO 8601 lets the seconds be left out. */
export const instantSchema = z.union([
  z.iso.datetime({ offset: true }),
  z.iso.datetime({ offset: true, precision: z.TimePrecision.Minute }),
]);
export const seatCountSchema = z.int().min(0).max(LIMITS.seats);
export const positiveSeatsSchema = z.int().min(1).max(LIMITS.seats);

export const timeZoneSchema = z.string().refine(
  isTimeZone,
  because((words) => words.timeZone),
);

/** A pattern that is published in the JSON Schema, with a message that says what is wanted. */
export function patternSchema(
  pattern: RegExp,
  problem: ReturnType<typeof because>,
  base: z.ZodString = z.string(),
): z.ZodString {
  return base
    .refine((text) => pattern.test(text), { ...problem, when: ({ issues }) => issues.length === 0 })
    .meta({ pattern: pattern.source });
}

export const anyIdSchema = patternSchema(
  /^[A-Za-z0-9][A-Za-z0-9._-]*$/,
  because((words) => words.id),
  z.string().min(1).max(LIMITS.idLength),
);

export const idSchema = anyIdSchema.refine(
  (id) => !id.startsWith(BUILT_IN_PREFIX),
  because((words) => words.builtInId),
);

/** Looks at the raw input first, so that oversized input is refused before any of it is checked. */
export function guarded<Schema extends z.ZodType>(
  problemOf: (input: unknown) => ReturnType<typeof because> | undefined,
  schema: Schema,
): z.ZodType<z.output<Schema>, z.input<Schema>> {
  return z.preprocess((input: z.input<Schema>, context) => {
    const problem = problemOf(input);
    if (problem !== undefined) context.addIssue({ code: "custom", continue: false, ...problem });
    return input;
  }, schema) as z.ZodType<z.output<Schema>, z.input<Schema>>;
}

const HOPELESS_RUN = 100;

/** A list of the wrong things would cost an error for each item. Its start fails just as surely, and says the same. */
function cutIfHopeless<Input>(item: z.ZodType, input: Input[], min: number): Input[] {
  if (!Array.isArray(input) || input.length <= Math.max(HOPELESS_RUN, min)) return input;
  const start = input.slice(0, Math.max(HOPELESS_RUN, min));
  return start.some((each) => item.safeParse(each).success) ? input : start;
}

export function boundedList<Item extends z.ZodType>(
  item: Item,
  { min = 0, max }: { min?: number; max: number },
): z.ZodType<z.output<Item>[], z.input<Item>[]> {
  return guarded(
    (input) => (Array.isArray(input) && input.length > max ? because((words) => words.tooManyItems(max)) : undefined),
    z.preprocess((input: z.input<Item>[]) => cutIfHopeless(item, input, min), z.array(item).min(min).max(max)),
  ) as z.ZodType<z.output<Item>[], z.input<Item>[]>;
}

/** A refinement that refuses the second item of a list with the same key. */
export function distinctBy<Item>(
  field: string,
  keyOf: (item: Item) => string,
): (items: Item[], context: z.RefinementCtx) => void {
  return (items, context) => {
    const seen = new Set<string>();
    items.forEach((item, index) => {
      const key = keyOf(item);
      if (seen.has(key)) {
        context.addIssue({ code: "custom", path: [index, field], ...because((words) => words.duplicate(key)) });
      }
      seen.add(key);
    });
  };
}
