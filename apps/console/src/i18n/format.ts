import { DAY_MS, HOUR_MS, MINUTE_MS } from "@usher/engine";

/** Milliseconds since the epoch, or ISO 8601. */
type Instant = number | string | Date;

export interface Format {
  timeZone: string;
  number(value: number, maximumFractionDigits?: number): string;
  /** Takes 0 to 100. */
  percent(value: number): string;
  date(instant: Instant): string;
  time(instant: Instant): string;
  dateTime(instant: Instant): string;
  /** In the largest unit that fits, such as "1.5 hrs". */
  duration(ms: number): string;
  /** Such as "5 minutes ago". */
  relative(instant: Instant, now?: number): string;
}

const SECOND = { unit: "second", ms: 1000 } as const;
const UNITS = [
  { unit: "day", ms: DAY_MS },
  { unit: "hour", ms: HOUR_MS },
  { unit: "minute", ms: MINUTE_MS },
  SECOND,
] as const;

function largestUnit(ms: number): (typeof UNITS)[number] {
  return UNITS.find((unit) => Math.abs(ms) >= unit.ms) ?? SECOND;
}

export function createFormat(languageTag: string, timeZone: string): Format {
  const numberFormats = new Map<string, Intl.NumberFormat>();
  function formatNumber(value: number, maximumFractionDigits: number, unit?: string): string {
    const key = `${maximumFractionDigits} ${unit}`;
    const format =
      numberFormats.get(key) ??
      new Intl.NumberFormat(languageTag, { maximumFractionDigits, unit, style: unit ? "unit" : "decimal" });
    numberFormats.set(key, format);
    return format.format(value);
  }
  function instants(options: Intl.DateTimeFormatOptions): (instant: Instant) => string {
    let format: Intl.DateTimeFormat | undefined;
    return (instant) => {
      format ??= new Intl.DateTimeFormat(languageTag, { ...options, timeZone, hourCycle: "h23" });
      return format.format(new Date(instant));
    };
  }
  let relativeFormat: Intl.RelativeTimeFormat | undefined;
  return {
    timeZone,
    number: (value, maximumFractionDigits = 2) => formatNumber(value, maximumFractionDigits),
    percent: (value) => formatNumber(value, 1, "percent"),
    date: instants({ dateStyle: "medium" }),
    time: instants({ timeStyle: "medium" }),
    dateTime: instants({ dateStyle: "medium", timeStyle: "short" }),
    duration(ms) {
      if (ms > 0 && ms < SECOND.ms) return formatNumber(ms, 1, "millisecond");
      const largest = largestUnit(ms);
      return formatNumber(ms / largest.ms, 1, largest.unit);
    },
    relative(instant, now = Date.now()) {
      const ms = new Date(instant).getTime() - now;
      const largest = largestUnit(ms);
      relativeFormat ??= new Intl.RelativeTimeFormat(languageTag, { numeric: "auto" });
      return relativeFormat.format(Math.trunc(ms / largest.ms), largest.unit);
    },
  };
}
