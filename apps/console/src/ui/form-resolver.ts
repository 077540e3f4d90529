import type { FieldError, Validated } from "@usher/engine";
import type { FieldErrors, FieldValues, Resolver } from "react-hook-form";

/** The field that an error belongs to: `users.3` is shown at `users`. */
export function fieldName({ path }: FieldError): string {
  return path.split(".", 1)[0] as string;
}

/** Lets react-hook-form check with the engine's `validate`, so that a form and the server word an error alike. */
export function resolverOf<Values extends FieldValues, Output>(
  check: (values: Values) => Validated<Output>,
): Resolver<Values, unknown, Output> {
  return (values) => {
    const checked = check(values);
    if (checked.ok) return { values: checked.value, errors: {} };
    // Reversed, so that the first error of each field is the one kept.
    const errors = checked.errors
      .toReversed()
      .map((error) => [fieldName(error), { type: "validate", message: error.message }]);
    return { values: {}, errors: Object.fromEntries(errors) as FieldErrors<Values> };
  };
}

/** For a check that finds a mistake which no schema knows of. */
export function mistakeAt(path: string, message: string): Validated<never> {
  return { ok: false, errors: [{ path, message }] };
}
