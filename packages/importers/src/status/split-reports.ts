import type { WallTime } from "../time/wall-time.ts";
import { DATED_MANAGERS, MANAGERS } from "./managers/table.ts";

/** One run of `lmstat` or `rlmstat`, in a text that may hold many. */
export interface ReportText {
  text: string;
  /** Where it begins in the whole text. */
  offset: number;
  reportedAt: WallTime | undefined;
}

/** Not only at the start of a line: a run that was cut short leaves no line break before the next. */
const BEGINNING =
  /lm(?:util|stat)\S{0,8} - Copyright|Flexible License Manager status on|Setting license file path|rlm(?:util|stat) v\d|rlm status on /gi;
const ADDRESS = /License server status:\s+(\S+)|rlm status on (\S+ \(port \d+)/i;

function reportTimeIn(text: string): WallTime | undefined {
  return DATED_MANAGERS.reduce<WallTime | undefined>((time, id) => time ?? MANAGERS[id].reportTime?.(text), undefined);
}

/** A banner comes out as a piece of its own, so a report whose date line is lost never joins the one before it. */
export function* splitReports(text: string): Generator<ReportText> {
  const piece = (from: number, to?: number): ReportText => {
    const part = text.slice(from, to);
    return { text: part, offset: from, reportedAt: reportTimeIn(part) };
  };
  let from = 0;
  for (const { index } of text.matchAll(BEGINNING)) {
    if (index > from) yield piece(from, index);
    from = index;
  }
  yield piece(from);
}

/** Whether some server is reported at more than one time, which makes a history of status reports. */
export function isReportSeries(texts: readonly string[]): boolean {
  const times = new Map<string | undefined, WallTime>();
  for (const whole of texts) {
    for (const { text, reportedAt } of splitReports(whole)) {
      const address = ADDRESS.exec(text)?.[0];
      if (reportedAt === undefined || address === undefined) continue;
      if ((times.get(address) ?? reportedAt) !== reportedAt) return true;
      times.set(address, reportedAt);
    }
  }
  return false;
}
