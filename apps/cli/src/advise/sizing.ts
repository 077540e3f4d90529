import { describeHarms, describeTarget, readableCurve, type SeatAdvice, type WaitTarget } from "@usher/advice";
import { countOf } from "@usher/engine";
import { formatDuration } from "@usher/simulator";
import { printable } from "../output/print.ts";
import { type Cell, formatTable } from "../output/table.ts";

const MOST_USERS = 10;

function describeCurve(advice: SeatAdvice, { percentile }: WaitTarget): string {
  const points = readableCurve(advice);
  const hasJobs = points.some(({ pool }) => pool.jobs.asked > 0);
  const hasDesktops = points.some(({ pool }) => pool.outside.requests > 0);
  const share = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}%`.padStart(6);
  const header = [
    ...(hasJobs ? [`${percentile}% start within`, "Jobs with no seat at once"] : []),
    ...(hasDesktops ? ["Desktops with no seat"] : []),
  ];
  const rows = points.map(({ seats, met, waitMs, figures, pool: { jobs, outside } }): Cell[] => [
    seats,
    ...(hasJobs
      ? [waitMs === null ? "never" : formatDuration(waitMs), share(jobs.waited + jobs.neverStarted, jobs.asked)]
      : []),
    ...(hasDesktops ? [share(outside.foundNoSeat, outside.requests)] : []),
    figures.cost,
    [met && "meets the target", seats === advice.today && "today"].filter(Boolean).join(", "),
  ]);
  return formatTable(["Seats", ...header, "Metered cost", ""], rows);
}

function describeSeatless({ seatless, start }: SeatAdvice): string[] {
  const moment = (atMs: number): string => `${new Date(Date.parse(start) + atMs).toISOString().slice(0, 16)}Z`;
  return seatless
    .filter(({ users }) => users.length > 0)
    .map(({ seats, users }) => {
      const rows = users
        .slice(0, MOST_USERS)
        .map(({ name, foundNoSeat, firstAtMs, lastAtMs }) => [name, foundNoSeat, moment(firstAtMs), moment(lastAtMs)]);
      const heading = `With ${countOf(seats, "seat")}, ${countOf(users.length, "user")} would have found none:`;
      return `${heading}\n${formatTable(["User", "Times", "First", "Last"], rows)}`;
    });
}

export function describeSizing(advice: SeatAdvice, target: WaitTarget): string[] {
  const { seats, server, today, reason, curve, yearly } = advice;
  const outcome = describeTarget(
    target,
    curve.map(({ pool }) => pool),
    "en",
  );
  const headline = seats !== null && `With ${countOf(seats, "seat")} on ${server}, ${outcome}; you have ${today}.`;
  const mixes = Object.entries(yearly ?? {}).map(([name, mix]): Cell[] => [
    name,
    ...[mix.seats, mix.owned, mix.metered, mix.saving].map(Math.round),
  ]);
  return [
    printable([headline, reason, describeHarms(advice.harms, "en")].filter(Boolean).join(" ")),
    describeCurve(advice, target),
    ...describeSeatless(advice),
    ...(yearly ? [formatTable(["A year", "Seats", "Owned", "Metered", "Saving"], mixes)] : []),
  ];
}
