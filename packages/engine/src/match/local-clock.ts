import type { Day, LocalTime } from "../catalog/facts.ts";

const MINUTE_MS = 60_000;

export type LocalClock = (now: number) => LocalTime;

export function isTimeZone(name: string): boolean {
  try {
    new Intl.DateTimeFormat("en-US", { timeZone: name });
    return true;
  } catch {
    return false;
  }
}

/** Asks `Intl` once a minute at most, and only when a rule tests the time: it is slow. */
export function localClock(timeZone: string): LocalClock {
  let format: Intl.DateTimeFormat | undefined;
  let lastMinute = Number.NaN;
  let lastTime: LocalTime;
  return (now) => {
    const minute = Math.floor(now / MINUTE_MS);
    if (minute !== lastMinute) {
      format ??= new Intl.DateTimeFormat("en-US", {
        timeZone,
        weekday: "short",
        hour: "2-digit",
        minute: "2-digit",
        hourCycle: "h23",
      });
      const parts = Object.fromEntries(format.formatToParts(now).map(({ type, value }) => [type, value]));
      lastTime = { day: parts.weekday as Day, minuteOfDay: Number(parts.hour) * 60 + Number(parts.minute) };
      lastMinute = minute;
    }
    return lastTime;
  };
}

export function parseTimeOfDay(time: string): number {
  return Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
}

export function formatTimeOfDay(minuteOfDay: number): string {
  return [Math.floor(minuteOfDay / 60), minuteOfDay % 60].map((part) => String(part).padStart(2, "0")).join(":");
}
