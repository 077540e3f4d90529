import { addressOf, applyEdits, type Edit, type Policy } from "@usher/engine";
import { isAdmitted, type ReplayResults, type ReplayTables, type ResultTable, replay } from "@usher/simulator";
import { type Basis, waitingSetup } from "../basis.ts";
import { type PoolGroup, Site } from "../site.ts";
import { Periods, type Play } from "./period.ts";

/** Does the replays of a search for rules, on whichever thread. */
export class Player {
  readonly site: Site;
  readonly periods: Periods;
  /** The plays of one round share their edits. */
  readonly #policies = new WeakMap<Edit[], Policy>();

  /** `onStep` is called often, and may throw to stop the work. */
  constructor(
    basis: Basis,
    private readonly onStep: () => void,
  ) {
    this.site = new Site(basis);
    this.periods = new Periods(this.site);
  }

  readonly play = ({ group, period, edits }: Play): ReplayResults => {
    const { basis, setup, groups } = this.site;
    const policy = this.#policies.get(edits) ?? waitingSetup(basis, applyEdits(basis.set, edits)).policy;
    this.#policies.set(edits, policy);
    const { pools } = groups[group] as PoolGroup;
    const table = this.periods.tableOf(group, period);
    const { results, endMs } = replay(
      table,
      { ...setup, policy, pools },
      { onProgress: this.onStep, countHits: false },
    );
    return { results, endMs };
  };
}

/** The replay of a whole site, from one of each of its groups. */
export function joinGroups({ basis, groups }: Site, parts: readonly ReplayTables[]): ReplayTables {
  const { table } = basis.workload;
  const pools = parts.flatMap((part) => part.pools);
  const joined: ResultTable = {
    outcome: new Uint8Array(table.count),
    detail: new Uint32Array(table.count),
    startMs: new Float64Array(table.count),
    waitedMs: new Float64Array(table.count),
    waitedFor: new Int32Array(table.count),
    waiting: true,
    servers: pools.flatMap(({ servers }) => servers.map(addressOf)),
    refusals: parts.flatMap(({ results }) => results.refusals),
  };
  let [firstServer, firstRefusal] = [0, 0];
  for (const [group, { results }] of parts.entries()) {
    const { rows } = groups[group] as PoolGroup;
    for (let at = 0; at < rows.length; at++) {
      const [row, waitedFor] = [rows[at] as number, results.waitedFor[at] as number];
      joined.outcome[row] = results.outcome[at] as number;
      joined.detail[row] = (results.detail[at] as number) + (isAdmitted(results, at) ? firstServer : firstRefusal);
      joined.startMs[row] = results.startMs[at] as number;
      joined.waitedMs[row] = results.waitedMs[at] as number;
      joined.waitedFor[row] = waitedFor < 0 ? waitedFor : waitedFor + firstRefusal;
    }
    firstServer += results.servers.length;
    firstRefusal += results.refusals.length;
  }
  return { table, pools, results: joined, endMs: parts.reduce((latest, { endMs }) => Math.max(latest, endMs), 0) };
}
