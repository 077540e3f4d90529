import type { Scheduled } from "./rule.ts";

export const RULE_STATUSES = ["enabled", "disabled", "scheduled", "expired"] as const;
export type RuleStatus = (typeof RULE_STATUSES)[number];

/** Epoch milliseconds: `from` is inclusive, `to` exclusive. */
export interface EffectiveWindow {
  from: number;
  to: number;
}

export function effectiveWindow({ effectiveFrom, effectiveTo }: Omit<Scheduled, "enabled">): EffectiveWindow {
  return {
    from: effectiveFrom === undefined ? -Infinity : Date.parse(effectiveFrom),
    to: effectiveTo === undefined ? Infinity : Date.parse(effectiveTo),
  };
}

export function isWithin(window: EffectiveWindow, now: number): boolean {
  return now >= window.from && now < window.to;
}

export function statusAt(item: Scheduled, now: number): RuleStatus {
  if (!item.enabled) return "disabled";
  const window = effectiveWindow(item);
  if (isWithin(window, now)) return "enabled";
  return now < window.from ? "scheduled" : "expired";
}
