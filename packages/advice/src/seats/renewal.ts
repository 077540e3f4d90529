import { addressOf, type Draw, type Locale, ownSeats, type Pool, type PoolName, poolLabel } from "@usher/engine";
import type { PoolDemand } from "@usher/simulator";
import type { Basis } from "../basis.ts";
import { alone, type OnProgress, type SearchOptions } from "../crew.ts";
import { messages } from "../messages.ts";
import { type GroupPart, type PoolGroup, poolIn, Site } from "../site.ts";
import { type Trust, TrustJudge } from "../trust.ts";
import { meetsTarget } from "./fewest-seats.ts";
import { describeHarms, findHarms } from "./harms.ts";
import { type GroupReplay, PoolTrials, replayGroup, withTotals } from "./pool-trials.ts";
import { useOf } from "./pool-use.ts";
import type { WaitTarget } from "./question.ts";
import { type OwnedPool, ownedPool, type PoolRenewal, renewPool } from "./renew-pool.ts";
import { isPrepaid } from "./server-sizer.ts";
import { unseenDemand } from "./unseen-demand.ts";

/** A pool whose seats come from others. */
export interface Product extends PoolName {
  draws: Draw[];
}

export interface Renewal {
  /** The worst shortage first, the largest surplus last, and after them those with too little to go on. */
  pools: PoolRenewal[];
  /** Their requests count in the pools that they draw on, and so they have no seats, price or saving here. */
  products: Product[];
  /** Pools that no request asked for and no poll watched. */
  unasked: OwnedPool[];
  /** Those that were asked for and are not in the inventory. */
  unknownPools: PoolDemand[];
  total: {
    /** A year, over the pools that have one. Null if none has. */
    saving: number | null;
    /** A sentence for each kind of pool that is not in it. */
    leftOut: string[];
    /** What comes of changing several tied pools at once, which their own rows cannot show. */
    cautions: string[];
  };
  /** Of the history as a whole. */
  trust: Trust;
}

export interface RenewalQuestion {
  basis: Basis;
  target: WaitTarget;
  locale: Locale;
}

/** Sizes pools one by one, each with the others as they are today. Only a pool's own group is replayed for it. */
export class Renewer {
  readonly site: Site;
  readonly judge: TrustJudge;
  #latest: { group: PoolGroup; part: GroupPart; today: GroupReplay } | undefined;

  /** `onProgress` is that of the pool in hand. */
  constructor(
    private readonly question: RenewalQuestion,
    private readonly onProgress: OnProgress,
  ) {
    this.site = new Site(question.basis);
    this.judge = new TrustJudge(this.site, question.locale);
  }

  /** The pool at this position in the inventory. */
  readonly renew = (position: number): PoolRenewal => {
    const { basis, locale } = this.question;
    const trials = this.#trialsOf(basis.set.pools[position] as Pool);
    const { subject, options } = trials;
    const use = useOf(subject, options.today);
    const unseen = unseenDemand(subject, this.judge.coverageOf(subject.pool), use);
    const trust = this.judge.ofPool(subject.pool, options.today, subject.rows);
    return renewPool(trials, { use, unseen, trust }, locale);
  };

  /** Replays a group with all that is advised for it. Undefined if that changes fewer than two pools, or harms nobody. */
  cautionFor(group: PoolGroup, rows: ReadonlyMap<Pool, PoolRenewal>): string | undefined {
    const { locale } = this.question;
    const advisedFor = (pool: Pool): Pool => {
      const row = rows.get(pool);
      if (!row?.surplus || row.verdict === "tooLittle") return pool;
      const seats = new Map(row.servers.map((each) => [each.server, each.seats]));
      return withTotals(
        pool,
        pool.servers.map((server) => seats.get(addressOf(server)) ?? ownSeats(server)),
      );
    };
    const pools = group.pools.map(advisedFor);
    const changed = pools.filter((pool, at) => pool !== group.pools[at]);
    if (changed.length < 2) return undefined;

    const { part, today } = this.#replayed(group);
    const { results } = replayGroup(part.table, { ...part.setup, pools }, () => this.onProgress(0));
    const missing = group.pools.filter(
      (pool) => typeof rows.get(pool)?.seats === "number" && !meetsTarget(this.#trialsOf(pool).missesIn(results)),
    );
    const harms = describeHarms(findHarms(part, today.results, results), locale);
    if (missing.length === 0 && harms === undefined) return undefined;
    const t = messages[locale];
    const missed = missing.length > 0 && t.missedTogether(t.some(missing.map(poolLabel)));
    return [t.together(t.some(changed.map(poolLabel))), missed, harms].filter(Boolean).join(" ");
  }

  #replayed(group: PoolGroup): { part: GroupPart; today: GroupReplay } {
    if (this.#latest?.group !== group) {
      const part = this.site.partOf(group);
      this.#latest = { group, part, today: replayGroup(part.table, part.setup, () => this.onProgress(0)) };
    }
    return this.#latest;
  }

  #trialsOf(pool: Pool): PoolTrials {
    const { part, today } = this.#replayed(this.site.groupOf(pool) ?? { pools: [pool], rows: new Uint32Array() });
    return new PoolTrials(poolIn(this.site, part, pool), {
      varied: pool.servers.filter(isPrepaid),
      target: this.question.target,
      today,
      onProgress: (replays) => this.onProgress(1 - 0.75 ** replays),
    });
  }
}

function byNeed(a: PoolRenewal, b: PoolRenewal): number {
  const isThin = ({ trust }: PoolRenewal): number => Number(trust.level === "tooLittle");
  return isThin(a) - isThin(b) || (a.surplus ?? -Number.MAX_VALUE) - (b.surplus ?? -Number.MAX_VALUE);
}

function addUp(
  { pools, unasked, unknownPools }: Omit<Renewal, "total" | "trust">,
  products: readonly Pool[],
  locale: Locale,
): Omit<Renewal["total"], "cautions"> {
  const t = messages[locale];
  const savings = pools.flatMap(({ saving }) => saving ?? []);
  const unsaved = pools.filter(({ saving }) => saving === null);
  const advised = unsaved.filter(({ verdict }) => verdict !== "tooLittle");
  const leftOut = [
    ["unpriced", advised.filter(({ seats }) => seats !== null)],
    ["unmet", advised.filter(({ seats }) => seats === null)],
    ["tooLittle", unsaved.filter(({ verdict }) => verdict === "tooLittle")],
    ["products", products.filter(({ servers }) => servers.some(({ pricePerSeatYear }) => pricePerSeatYear))],
    ["unasked", unasked],
    ["unknown", unknownPools],
  ] as const;
  return {
    saving: savings.length === 0 ? null : savings.reduce((sum, saving) => sum + saving, 0),
    leftOut: leftOut
      .filter(([, named]) => named.length > 0)
      .map(([why, named]) => t.leftOut[why](t.some(named.map(poolLabel)))),
  };
}

/** The renewal table. A helper's part is `new Renewer(question, …).renew`. */
export async function planRenewal(question: RenewalQuestion, options: SearchOptions = {}): Promise<Renewal> {
  const { basis, locale } = question;
  const { onProgress, hire = alone } = options;
  const inventory = basis.set.pools;
  let [done, reached] = [0, 0];
  const renewer = new Renewer(question, (share) => {
    reached = Math.max(reached, Math.min(0.99, (done + share) / sized.length));
    onProgress?.(reached);
  });
  const { site, judge } = renewer;
  const hasOwnSeats = (pool: Pool): boolean => pool.servers.length > 0 && !pool.draws?.length;
  function isPolled(pool: Pool): boolean {
    const { watched, outsideSeats } = judge.coverageOf(pool);
    return watched !== undefined || outsideSeats !== undefined;
  }
  const idle = inventory.filter((pool) => hasOwnSeats(pool) && !site.groupOf(pool));
  const sized = [...site.groups.flatMap(({ pools }) => pools.filter(hasOwnSeats)), ...idle.filter(isPolled)];
  const rows = await hire(renewer.renew).map(
    sized.map((pool) => inventory.indexOf(pool)),
    () => done++,
  );

  const byPool = new Map(sized.map((pool, at) => [pool, rows[at] as PoolRenewal]));
  const cautions = site.groups.flatMap((group) => renewer.cautionFor(group, byPool) ?? []);
  const products = inventory.filter(({ draws }) => draws?.length);
  const listed = {
    pools: rows.sort(byNeed),
    products: products.map(({ vendor, feature, draws = [] }) => ({ vendor, feature, draws })),
    unasked: idle.filter((pool) => !isPolled(pool)).map(ownedPool),
    unknownPools: judge.unknownPools,
  };
  return { ...listed, total: { ...addUp(listed, products, locale), cautions }, trust: judge.ofAll() };
}

/** Where a product's seats come from. */
export function describeDraws({ draws = [] }: Pick<Pool, "draws">, locale: Locale): string {
  return messages[locale].draws(draws);
}
