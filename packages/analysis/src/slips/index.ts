import type { Reservation, Rule } from "@usher/engine";
import { literalText } from "./literal-text.ts";
import { serverDenial } from "./server-denial.ts";
import type { Slip } from "./slip.ts";
import { type SlipContext, unknownNames } from "./unknown-names.ts";

export { type KnownNames, knownNames } from "./known-names.ts";
export { corrected, type Slip } from "./slip.ts";

/**
 * The part of the analysis that is quick enough to run as a person types, on a document that still has blanks.
 * `LiteralText` is advice for that moment only, and no finding: a real name may well hold a comma.
 */
export function slipsIn(document: Rule | Reservation, context: SlipContext): Slip[] {
  return [
    ...literalText(document, context.locale),
    ...unknownNames(document, context),
    ...("then" in document ? serverDenial(document, context.locale) : []),
  ];
}
