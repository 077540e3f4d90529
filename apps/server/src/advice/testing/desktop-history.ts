import { DAY_MS, MINUTE_MS } from "@usher/engine";

const START = Date.parse("2027-03-01T00:00:00Z");

const date = (at: number): string => new Date(at).toLocaleDateString("en-US", { timeZone: "UTC" });
const clock = (at: number, length = 8): string => new Date(at).toISOString().slice(11, 11 + length);
const weekday = (at: number): string => new Date(at).toUTCString().slice(0, 3);

/** A FlexLM debug log of an invented office: two weeks in which 14 people each take a suite and a product of it. */
export function inventedLog(): string {
  let seed = 20;
  function random(): number {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  }
  const events: [at: number, text: string][] = [];
  for (let day = 0; day < 14; day++) {
    const midnight = START + day * DAY_MS;
    events.push([midnight, `TIMESTAMP ${date(midnight)}`]);
    for (let person = 1; person <= 14 && day % 7 < 5; person++) {
      for (const hour of [8, 13]) {
        if (random() > 0.7) continue;
        const from = midnight + (hour + 2 * random()) * 60 * MINUTE_MS;
        const to = from + (1 + 170 * random()) * MINUTE_MS;
        for (const feature of ["SUITE_F", person === 1 ? "MAP_2027" : "DRAW_2027"]) {
          const who = `"${feature}" USER${person}@PC${person}`;
          events.push([from, `OUT: ${who}`], [to, `IN: ${who}`]);
        }
      }
    }
  }
  return events
    .sort(([a], [b]) => a - b)
    .map(([at, text]) => `${clock(at)} (cadflex) ${text}`)
    .join("\n");
}

interface Checkout {
  vendor: string;
  feature: string;
  user: string;
  clientHost: string;
  seats?: number;
  atMs: number;
  durationMs: number;
}

/** What `lmstat -a >> log` every five minutes would have saved of one vendor's checkouts, in UTC. */
export function reportsOf({ start, requests }: { start: string; requests: Checkout[] }, total: number): string {
  const checkouts = requests.map(({ seats = 1, ...each }, handle) => {
    const from = Date.parse(start) + each.atMs;
    const since = `${weekday(from)} ${date(from).slice(0, -5)} ${clock(from, 5)}`;
    const line = `  ${each.user} ${each.clientHost} ${each.clientHost} (v1.0) (lic1/27000 ${handle + 1}), start ${since}`;
    return { feature: each.feature, seats, from, to: from + each.durationMs, line: `${line}, ${seats} licenses\n` };
  });
  const features = [...new Set(checkouts.map(({ feature }) => feature))];
  const last = Math.max(...checkouts.map(({ to }) => to));
  const reports: string[] = [];
  for (let at = Date.parse(start) - (Date.parse(start) % MINUTE_MS); at < last + 5 * MINUTE_MS; at += 5 * MINUTE_MS) {
    const held = checkouts.filter(({ from, to }) => from <= at && at < to);
    const usage = features.map((name) => {
      const own = held.filter(({ feature }) => feature === name);
      const inUse = own.reduce((sum, { seats }) => sum + seats, 0);
      const heading = `Users of ${name}:  (Total of ${total} licenses issued;  Total of ${inUse} licenses in use)`;
      return `${heading}\n${own.map(({ line }) => line).join("")}`;
    });
    reports.push(`Flexible License Manager status on ${weekday(at)} ${date(at)} ${clock(at, 5)}
License server status: 27000@lic1
Vendor daemon status (on lic1):
  ${requests[0]?.vendor}: UP v11.19.0
Feature usage info:
${usage.join("")}`);
  }
  return reports.join("\n");
}
