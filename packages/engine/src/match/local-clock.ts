import { calendarOf, weekday } from "../calendar.ts";
import { DAYS, type Day, type LocalTime } from "../catalog/facts.ts";
import { DAY_MS, MINUTE_MS } from "../time.ts";

export type LocalClock = (now: number) => LocalTime;

export function isTimeZone(name: string): boolean {
  try {
    new Intl.DateTimeFormat("en-US", { timeZone: name });
    return true;
  } catch {
    return false;
  }
}

export function localClock(timeZone: string): LocalClock {
  const calendar = calendarOf(timeZone);
  return (now) => {
    const wallTime = calendar.wallTime(now);
    const day = Math.floor(wallTime / DAY_MS);
    return { day: DAYS[weekday(day)] as Day, minuteOfDay: Math.floor((wallTime - day * DAY_MS) / MINUTE_MS) };
  };
}

export function parseTimeOfDay(time: string): number {
  return Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
}

export function formatTimeOfDay(minuteOfDay: number): string {
  return [Math.floor(minuteOfDay / 60), minuteOfDay % 60].map((part) => String(part).padStart(2, "0")).join(":");
}
