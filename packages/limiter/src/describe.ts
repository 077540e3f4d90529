import type { Locale } from "@usher/engine";
import { messages } from "./messages.ts";
import { type Category, daemonShare, type Limits } from "./policy.ts";

export function describeLimits(category: Category, { max, nominal, throttle }: Limits, locale: Locale = "en"): string {
  const words = messages[locale];
  return nominal < max ? words.paced(category, nominal, throttle, max) : words.unpaced(category, max);
}

export function describeShare(limits: Limits, daemons: number, locale: Locale = "en"): string {
  const { nominal, throttle, max } = daemonShare(limits, daemons);
  return messages[locale].share(daemons, nominal, throttle, max);
}
