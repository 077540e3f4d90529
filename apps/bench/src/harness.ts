import { availableParallelism, machine } from "node:os";

export interface Figure {
  what: string;
  usher: number;
  unit: string;
  /** Which way is better. */
  better: "higher" | "lower";
  peer?: { name: string; value: number };
  /** With a peer, the least number of times better; without, the bound on `usher`. */
  goal?: number;
}

/** What a file in `rows/` exports. It throws if the contestants' answers differ. */
export type Row = () => AsyncIterable<Figure>;

export function median(values: readonly number[]): number {
  return percentile(values, 50);
}

export function percentile(values: readonly number[], rank: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1] ?? Number.NaN;
}

/** Gives each contestant a turn in every round, after one to warm up, so that a noisy moment hits all alike. */
export async function interleave<Name extends string, Result>(
  rounds: number,
  contestants: Record<Name, () => Result | Promise<Result>>,
): Promise<Record<Name, Result[]>> {
  const names = Object.keys(contestants) as Name[];
  const results = Object.fromEntries(names.map((name) => [name, [] as Result[]])) as Record<Name, Result[]>;
  for (let round = 0; round <= rounds; round++) {
    for (const name of round % 2 === 0 ? names : names.toReversed()) {
      const result = await contestants[name]();
      if (round > 0) results[name].push(result);
    }
  }
  return results;
}

export async function elapsedMs(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const digits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export function formatFigure({ what, usher, unit, better, peer, goal }: Figure): string {
  const ratio = peer && (better === "higher" ? usher / peer.value : peer.value / usher);
  const isMet =
    goal !== undefined && (ratio === undefined && better === "lower" ? usher <= goal : (ratio ?? usher) >= goal);
  const bound = peer ? `${goal}×` : `${goal} ${unit}`;
  const cells = [
    what,
    `${digits.format(usher)} ${unit}`,
    peer ? `${peer.name}: ${digits.format(peer.value)}` : "",
    ratio === undefined ? "" : `${digits.format(ratio)}×`,
    goal === undefined ? "" : `${bound}: ${isMet ? "met" : "MISSED"}`,
  ];
  return `| ${cells.join(" | ")} |`;
}

export const TABLE_HEAD = "| what | Usher | beside | times better | goal |\n|---|---|---|---|---|";

export function describeMachine(): string {
  return `Node ${process.versions.node}, ${availableParallelism()} ${machine()} cores`;
}
