import {
  demandSchema,
  findServer,
  planRenewal,
  type Renewal,
  renewalCsv,
  type SeatAdvice,
  type SeatQuestion,
  seatQuestionSchema,
  sizePool,
  type WaitTarget,
  waitTargetSchema,
} from "@usher/advice";
import { MINUTE_MS, type Pool, poolLabel } from "@usher/engine";
import { connect } from "../api-client.ts";
import { printable } from "../output/print.ts";
import { flagValue } from "../simulate/read-flags.ts";
import { printAdvice, withProgress } from "./answer.ts";
import type { SeatFlags } from "./flags.ts";
import { readBasis } from "./read-basis.ts";
import { describeRenewal } from "./renewal.ts";
import { describeSizing } from "./sizing.ts";

const CURVE_POINTS = 8;
const LIVE_DAYS = "91";

/** Answers from a file here, or from a server's live traffic. */
interface Adviser {
  pools(): Promise<readonly Pool[]>;
  renewal(target: WaitTarget): Promise<Renewal>;
  size(question: SeatQuestion): Promise<SeatAdvice>;
}

async function fileAdviser(file: string, flags: SeatFlags): Promise<Adviser> {
  if (flags.days !== undefined) throw new Error("--days chooses live traffic. A file is replayed whole.");
  const basis = await readBasis(file, flags);
  return {
    pools: async () => basis.set.pools,
    renewal: (target) => withProgress((onProgress) => planRenewal({ basis, target, locale: "en" }, { onProgress })),
    async size(question) {
      const found = findServer(basis.set.pools, question, "en");
      if (!found.ok) {
        const [error] = found.errors;
        throw new Error(printable(`--${error?.path === "server" ? "server" : "pool"}: ${error?.message}`));
      }
      return withProgress((onProgress) => sizePool(basis, found.value, question, "en", onProgress));
    },
  };
}

async function liveAdviser(flags: SeatFlags): Promise<Adviser> {
  if ((flags.rules ?? flags.pools ?? flags.overtake) !== undefined) {
    throw new Error("--rules, --pools and --overtake are for a file. Name the file to replay.");
  }
  const { days = LIVE_DAYS } = flags;
  const demand = flagValue("--demand", demandSchema, Number(flags.demand));
  const call = connect(flags.url);
  const json = async <Answer>(...request: Parameters<typeof call>): Promise<Answer> =>
    (await (await call(...request)).json()) as Answer;
  const { workload } = await json<{ workload: { id: string } | null }>("POST", "/workloads/recent", {
    query: { days },
  });
  if (workload === null) throw new Error(`${flags.url} has recorded no job or checkout in the last ${days} days.`);
  const query = { workload: workload.id };
  return {
    pools: async () => (await json<{ pools: Pool[] }>("GET", "/pools")).pools,
    renewal: (target) => json("POST", "/advice/pools", { query, body: { target, demand } }),
    size: (question) => json("POST", "/advice/seats", { query, body: { ...question, demand } }),
  };
}

export async function adviseSeats(file: string | undefined, flags: SeatFlags): Promise<void> {
  const { percentile, waitMs, desktopPercentile } = waitTargetSchema.shape;
  const target = {
    percentile: flagValue("--percentile", percentile, Number(flags.percentile)),
    waitMs: flagValue("--wait", waitMs, Number(flags.wait) * MINUTE_MS),
    desktopPercentile: flagValue("--desktops", desktopPercentile, Number(flags.desktops)),
  };
  const price = flags.price === undefined ? undefined : Number(flags.price);
  const pricePerSeatYear = flagValue("--price", seatQuestionSchema.shape.pricePerSeatYear, price);
  if (flags.pool === undefined && (flags.server ?? price) !== undefined) {
    throw new Error("--server and --price are about one pool. Name it with --pool.");
  }

  const adviser = await (file === undefined ? liveAdviser(flags) : fileAdviser(file, flags));
  if (flags.pool === undefined) {
    const renewal = await adviser.renewal(target);
    if (flags.csv) process.stdout.write(renewalCsv(renewal, "en"));
    else console.log(flags.json ? JSON.stringify(renewal) : describeRenewal(renewal, target));
    return;
  }

  const pools = await adviser.pools();
  const pool = pools.find((each) => poolLabel(each) === flags.pool);
  if (pool === undefined) {
    throw new Error(
      printable(`--pool: there is no ${flags.pool}. Pools include ${pools.slice(0, 5).map(poolLabel).join(", ")}.`),
    );
  }
  const { vendor, feature } = pool;
  const question = { vendor, feature, server: flags.server, target, pricePerSeatYear, points: CURVE_POINTS };
  printAdvice(flags, await adviser.size(question), (advice) => describeSizing(advice, target));
}
