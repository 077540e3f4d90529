import { type Draw, groupBy, LIMITS, MINUTE_MS, PoolMap, type PoolName } from "@usher/engine";
import { type Demands, NO_END } from "./demands.ts";
import type { HistoryOptions, HistoryRequest } from "./history.ts";
import { type PoolSeats, startedAt } from "./recorded-job.ts";

/** The two lines of one checkout may fall either side of a tick, and some logs have no seconds. */
const SAME_CHECKOUT = MINUTE_MS;
/** Bounds the search among one user's checkouts. */
const SEARCH_DEPTH = 256;

/** What one product's checkout takes of one other pool. */
interface Need {
  product: HistoryRequest;
  drawn: PoolSeats;
}

const holderOf = ({ vendor, feature }: PoolName, { user }: HistoryRequest): string => `${user}\0${vendor}\0${feature}`;
const byStart = (a: HistoryRequest, b: HistoryRequest): number => startedAt(a) - startedAt(b);
const endOf = (request: HistoryRequest): number =>
  request.durationMs === NO_END ? Number.POSITIVE_INFINITY : startedAt(request) + request.durationMs;

/** Pairs one user's needs with the lines that record them. Both are in the order of time. */
function findTwins(needs: readonly Need[], lines: readonly HistoryRequest[], twins: Map<Need, HistoryRequest>): void {
  const taken = new Set<HistoryRequest>();
  let first = 0;
  for (const need of needs) {
    const { product, drawn } = need;
    const apart = (line: HistoryRequest): number => startedAt(line) - startedAt(product);
    for (let line = lines[first]; line && (taken.has(line) || apart(line) < -SAME_CHECKOUT); line = lines[first])
      first++;
    const endsApart = (line: HistoryRequest): number => Math.abs(line.durationMs - product.durationMs);
    const [twin] = lines
      .slice(first, first + SEARCH_DEPTH)
      .filter(
        (line) =>
          apart(line) <= SAME_CHECKOUT &&
          line.seats === drawn.seats &&
          line.clientHost === product.clientHost &&
          !taken.has(line),
      )
      .filter(({ giveUpMs }) => (giveUpMs === undefined) === (product.giveUpMs === undefined))
      .sort((a, b) => Math.abs(apart(a)) - Math.abs(apart(b)) || endsApart(a) - endsApart(b));
    if (!twin) continue;
    taken.add(twin);
    twins.set(need, twin);
  }
}

/** A suite may let a user's later components share the seat that the first took, and then logs no line for them. */
function withoutShared(needs: readonly Need[], twins: ReadonlyMap<Need, HistoryRequest>): Need[] {
  let heldUntil = Number.NEGATIVE_INFINITY;
  return needs.filter((need) => {
    const twin = twins.get(need);
    if (twin && twin.giveUpMs === undefined) heldUntil = Math.max(heldUntil, endOf(twin));
    return !twin && startedAt(need.product) >= heldUntil;
  });
}

/**
 * Counts each seat of a suite or of tokens once, by the inventory's `draws`. In a replay a job draws by itself, and an
 * outside request does not; a log may show a product, what it draws on, or both.
 */
export class DrawnRequests {
  readonly #draws = new PoolMap<readonly Draw[]>();
  readonly #demands: Demands;

  constructor(pools: HistoryOptions["pools"] = [], demands: Demands) {
    for (const pool of pools) if (pool.draws?.length) this.#draws.set(pool, pool.draws);
    this.#demands = demands;
  }

  drawnBy({ vendor, feature, seats }: PoolSeats): PoolSeats[] {
    const draws = this.#draws.get({ vendor, feature }) ?? [];
    return draws.map((draw) => ({ vendor, feature: draw.feature, seats: Math.min(LIMITS.seats, seats * draw.seats) }));
  }

  /** For requests that are to be jobs. */
  dropDrawn(): void {
    const twins = this.linesOf(this.#loggedProducts());
    if (twins.size > 0) this.#demands.requests = this.#demands.requests.filter((request) => !twins.has(request));
  }

  /** For requests that are to be outside requests. */
  addDrawn(): void {
    const { needs, twins } = this.#match(this.#loggedProducts());
    for (const { product, drawn } of needs.flatMap((own) => withoutShared(own, twins))) {
      this.#demands.addBeside(product, drawn);
    }
  }

  /** The lines that record what these checkouts draw. */
  linesOf(products: HistoryRequest[]): Set<HistoryRequest> {
    return new Set(this.#match(products).twins.values());
  }

  isProduct(pool: PoolName): boolean {
    return this.#draws.get(pool) !== undefined;
  }

  /** Status reports, whose requests name their server, are complete as they are read. */
  #loggedProducts(): HistoryRequest[] {
    return this.#demands.requests.filter((request) => request.server === undefined && this.isProduct(request));
  }

  #match(products: HistoryRequest[]): { needs: Need[][]; twins: Map<Need, HistoryRequest> } {
    const twins = new Map<Need, HistoryRequest>();
    const { requests } = this.#demands;
    if (products.length === 0) return { needs: [], twins };
    const all = products.sort(byStart).flatMap((product) => this.drawnBy(product).map((drawn) => ({ product, drawn })));
    const needs = groupBy(all, ({ product, drawn }) => holderOf(drawn, product));
    const lines = groupBy(requests, (request) => holderOf(request, request));
    for (const [holder, own] of needs) findTwins(own, lines.get(holder)?.sort(byStart) ?? [], twins);
    return { needs: [...needs.values()], twins };
  }
}
