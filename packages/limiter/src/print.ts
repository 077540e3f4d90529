import { POLICY_SETTING } from "./params-file.ts";
import { ATTRIBUTES, CATEGORIES, type StatedPolicy } from "./policy.ts";

/** Prints only what is stated, so that defaults stay defaults. */
export function printValue(stated: StatedPolicy): string {
  return CATEGORIES.flatMap((category) => {
    const limits = stated[category] ?? {};
    const pairs = ATTRIBUTES.filter((name) => limits[name] !== undefined).map((name) => `${name}=${limits[name]}`);
    return pairs.length > 0 ? [`${category}[${pairs.join(" ")}]`] : [];
  }).join(" ");
}

export function printLine(stated: StatedPolicy): string {
  return `${POLICY_SETTING}="${printValue(stated)}"`;
}
