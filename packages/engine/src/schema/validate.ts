import type * as z from "zod";
import { en, ja } from "zod/locales";
import type { Locale } from "../locale.ts";
import { nearMiss } from "../near-miss.ts";
import { type ValidationWording, validationWording } from "./messages.ts";

export interface FieldError {
  /** Dotted, such as `when.items.0.value`; empty for the whole document. */
  path: string;
  message: string;
}

export type Validated<Value> = { ok: true; value: Value } | { ok: false; errors: FieldError[] };

const MAX_ERRORS = 100;
const MAX_QUOTED_LENGTH = 64;
const zodWording = { en, ja };

/** Options for a zod refinement or issue, whose message `validate` words in the reader's language. */
export function translated(say: (locale: Locale) => string): { params: { say: (locale: Locale) => string } } {
  return { params: { say } };
}

/** `translated`, from the engine's own messages. */
export function because(say: (words: ValidationWording) => string): ReturnType<typeof translated> {
  return translated((locale) => say(validationWording[locale]));
}

function quote(value: unknown): string {
  return (typeof value === "object" && value !== null ? "{…}" : String(value)).slice(0, MAX_QUOTED_LENGTH);
}

function suggest(name: string, known: string[], words: ValidationWording): string {
  const miss = nearMiss(name, known);
  if (miss !== undefined) return words.didYouMean(miss);
  return known.length > 0 ? words.oneOf(known.join(", ")) : "";
}

function unknownChoice(key: string, value: unknown, known: Iterable<unknown>, words: ValidationWording): string {
  const problem = value === undefined ? words.required : words.unknownValue(key, quote(value));
  return problem + suggest(quote(value), Array.from(known, String), words);
}

function wordIssue(issue: z.core.$ZodRawIssue, locale: Locale): string | undefined {
  const words = validationWording[locale];
  switch (issue.code) {
    case "custom":
      return issue.params?.say?.(locale);
    case "invalid_type":
      if (issue.input === undefined) return words.required;
      return words.expected(words.types[issue.expected] ?? issue.expected);
    case "too_small":
      if (issue.origin === "string") return issue.minimum === 1 ? words.required : undefined;
      if (issue.origin === "array") return words.tooFewItems(issue.minimum);
      return issue.inclusive === false ? words.above(issue.minimum) : words.atLeast(issue.minimum);
    case "too_big":
      if (issue.origin === "string") return words.tooLong(issue.maximum);
      if (issue.origin === "array") return words.tooManyItems(issue.maximum);
      return issue.inclusive === false ? words.below(issue.maximum) : words.atMost(issue.maximum);
    case "invalid_format":
      if (issue.format === "date") return words.date;
      return issue.format === "datetime" ? words.instant : undefined;
    case "invalid_value":
      return unknownChoice("value", issue.input, issue.values, words);
    case "invalid_union": {
      const key = issue.discriminator;
      if (key === undefined) return issue.input === undefined ? words.required : issue.errors[0]?.[0]?.message;
      const known = (issue.inst as z.core.$ZodDiscriminatedUnion)._zod.propValues[key] ?? [];
      return unknownChoice(key, (issue.input as Record<string, unknown>)[key], known, words);
    }
    default:
      return undefined;
  }
}

function isWrongType(issues: z.core.$ZodIssue[]): boolean {
  return issues.some((issue) => issue.code === "invalid_type" && issue.path.length === 0);
}

function errorsIn(schema: z.ZodType, input: unknown, locale: Locale): FieldError[] {
  const words = validationWording[locale];
  // Only the raw issue knows which keys its object allows; the finished one shares its `keys` array.
  const allowedKeys = new Map<string[], string[]>();
  const result = schema.safeParse(input, {
    error: (issue) => {
      if (issue.code === "unrecognized_keys") {
        allowedKeys.set(issue.keys, Object.keys((issue.inst as z.ZodObject | undefined)?.shape ?? {}));
      }
      return wordIssue(issue, locale) ?? zodWording[locale]().localeError(issue);
    },
  });

  function* errorsOf(issues: z.core.$ZodIssue[], parent: PropertyKey[]): Generator<FieldError> {
    for (const issue of issues) {
      const path = [...parent, ...issue.path];
      const meantBranch = issue.code === "invalid_union" && issue.errors.find((branch) => !isWrongType(branch));
      if (meantBranch) yield* errorsOf(meantBranch, path);
      else if (issue.code !== "unrecognized_keys") yield { path: path.join("."), message: issue.message };
      else {
        for (const key of issue.keys.map(quote)) {
          const hint = suggest(key, allowedKeys.get(issue.keys) ?? [], words);
          yield { path: [...path, key].join("."), message: words.unknownKey(key) + hint };
        }
      }
    }
  }

  const errors: FieldError[] = [];
  for (const error of errorsOf(result.error?.issues ?? [], [])) if (errors.push(error) === MAX_ERRORS) break;
  return errors;
}

/** Checks `input`, and words each problem for the person who must fix it. Good input pays nothing for the wording. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  locale: Locale = "en",
): Validated<z.output<Schema>> {
  const result = schema.safeParse(input);
  return result.success ? { ok: true, value: result.data } : { ok: false, errors: errorsIn(schema, input, locale) };
}
