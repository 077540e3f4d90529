import {
  findServer,
  type PoolRank,
  type PoolRanking,
  rankPools,
  readableCurve,
  type SeatAdvice,
  seatQuestionSchema,
  sizePool,
  type WaitTarget,
  waitTargetSchema,
} from "@usher/advice";
import { poolLabel } from "@usher/engine";
import { formatDuration } from "@usher/simulator";
import { counted, printable } from "../output/print.ts";
import { type Cell, formatTable } from "../output/table.ts";
import { flagValue } from "../simulate/read-flags.ts";
import { answer } from "./answer.ts";
import type { SeatFlags } from "./flags.ts";
import { readBasis } from "./read-basis.ts";

const CURVE_POINTS = 8;

const waitCell = (waitMs: number | null): string => (waitMs === null ? "never" : formatDuration(waitMs));
const describeTarget = ({ percentile, waitMs }: WaitTarget): string =>
  `${percentile}% of jobs start ${waitMs === 0 ? "at once" : `within ${formatDuration(waitMs)}`}`;

function verdict({ trust, surplus, addedMeteredPerYear }: PoolRank): string {
  if (trust.level === "tooLittle") return "too little to go on";
  if (surplus === null) return "seats will not help";
  if (surplus > 0 && addedMeteredPerYear >= 1) return `${surplus} could be metered`;
  return surplus === 0 ? "just enough" : `${Math.abs(surplus)} ${surplus < 0 ? "short" : "to spare"}`;
}

function describeRanking({ pools, unasked }: PoolRanking, target: WaitTarget): string[] {
  const rows = [...pools, ...unasked].map((pool): Cell[] => {
    const rank = "trust" in pool ? (pool as PoolRank) : undefined;
    const advised = rank?.trust.level === "tooLittle" ? undefined : rank;
    return [
      poolLabel(pool),
      pool.server,
      pool.today,
      advised?.seats ?? "",
      rank ? verdict(rank) : "no job asked for it",
      rank ? waitCell(rank.waitMs) : "",
      Math.round(advised?.addedMeteredPerYear ?? 0) || "",
      pool.expiries[0]?.date ?? "",
    ];
  });
  return [
    `Target: ${describeTarget(target)}.`,
    formatTable(["Pool", "Server", "Have", "Need", "", "Wait today", "Added metered cost a year", "Next expiry"], rows),
    ...pools.flatMap((pool) => (pool.reason ? printable(`${poolLabel(pool)}: ${pool.reason}`) : [])),
  ];
}

function describeSizing({ seats, server, today, reason, curve, yearly }: SeatAdvice, target: WaitTarget): string[] {
  const points = readableCurve({ curve, today }).map((point): Cell[] => [
    point.seats,
    waitCell(point.waitMs),
    point.figures.cost,
    [point.met && "meets the target", point.seats === today && "today"].filter(Boolean).join(", "),
  ]);
  const mixes = Object.entries(yearly ?? {}).map(([name, mix]): Cell[] => [
    name,
    ...[mix.seats, mix.owned, mix.metered, mix.saving].map(Math.round),
  ]);
  return [
    printable(
      reason ?? `With ${counted(seats ?? 0, "seat")} on ${server}, ${describeTarget(target)}; you have ${today}.`,
    ),
    formatTable(["Seats", `${target.percentile}% start within`, "Metered cost", ""], points),
    ...(yearly ? [formatTable(["A year", "Seats", "Owned", "Metered", "Saving"], mixes)] : []),
  ];
}

export async function adviseSeats(file: string, flags: SeatFlags): Promise<void> {
  const target = {
    percentile: flagValue("--percentile", waitTargetSchema.shape.percentile, Number(flags.percentile)),
    waitMs: flagValue("--wait", waitTargetSchema.shape.waitMs, Number(flags.wait) * 60_000),
  };
  const price = flags.price === undefined ? undefined : Number(flags.price);
  const pricePerSeatYear = flagValue("--price", seatQuestionSchema.shape.pricePerSeatYear, price);
  if (flags.pool === undefined && (flags.server ?? price) !== undefined) {
    throw new Error("--server and --price are about one pool. Name it with --pool.");
  }

  const basis = await readBasis(file, flags);
  if (flags.pool === undefined) {
    return answer(
      flags,
      (onProgress) => rankPools(basis, target, "en", onProgress),
      (ranking) => describeRanking(ranking, target),
    );
  }

  const { pools } = basis.set;
  const pool = pools.find((each) => poolLabel(each) === flags.pool);
  if (pool === undefined) {
    throw new Error(
      printable(`--pool: there is no ${flags.pool}. Pools include ${pools.slice(0, 5).map(poolLabel).join(", ")}.`),
    );
  }
  const found = findServer(pools, { ...pool, server: flags.server }, "en");
  if (!found.ok) throw new Error(printable(`--server: ${found.errors[0]?.message}`));
  answer(
    flags,
    (onProgress) => sizePool(basis, found.value, { target, pricePerSeatYear, points: CURVE_POINTS }, "en", onProgress),
    (advice) => describeSizing(advice, target),
  );
}
