import { compilePolicy, type Locale, type Policy, type PolicySet, type Pool, type PoolName } from "@usher/engine";
import {
  type Holder,
  inSharedMemory,
  layDesktops,
  type RequestTable,
  type RowSource,
  type Workload,
  type WorkloadWithDesktops,
  withRows,
} from "@usher/simulator";
import type { Period } from "../../history/activity.ts";
import { Problem } from "../../http/problem.ts";
import { unpack } from "../../store/packing.ts";
import { type PolicySupply, policyFrom, receiveDocuments } from "../../threads/policy-supply.ts";
import type { MainThread, TaskControl } from "../../threads/task-module.ts";
import { messages } from "../messages.ts";
import { parsePools } from "../pool-texts.ts";
import type { PackedDesktops } from "../recorded-desktops.ts";
import type { RunData } from "./run-data.ts";

/** What a worker may ask the main thread for. Bytes are `undefined` once their row has been deleted. */
export interface Supplies {
  policy: PolicySupply;
  /** The inventory with its current counts and health, each pool as JSON. */
  pools(): Promise<string[]>;
  holders(pools: PoolName[]): Promise<Holder[]>;
  desktops(period: Period): Promise<PackedDesktops>;
  workload(id: string): Promise<Uint8Array | undefined>;
  run(id: string): Promise<Uint8Array | undefined>;
}

/** Keeps the last thing loaded, since the next task usually wants it again. */
class Latest<Key, Value> {
  #kept: { key: Key; value: Value } | undefined;

  async get(key: Key, load: () => Promise<Value>): Promise<Value> {
    if (this.#kept?.key === key) return this.#kept.value;
    this.#kept = undefined;
    const value = await load();
    this.#kept = { key, value };
    return value;
  }
}

/** What a worker's tasks work with: stored things, fetched from the main thread when they are first needed. */
export class StoredInputs {
  static #own: StoredInputs | undefined;

  /** One for each thread, so that a search finds the workload that a replay has loaded. */
  static of(main: MainThread<Supplies>): StoredInputs {
    StoredInputs.#own ??= new StoredInputs(main);
    return StoredInputs.#own;
  }

  readonly task: TaskControl;
  readonly policy: (revision: number) => Promise<PolicySet>;
  readonly reportProgress: (share: number) => void;
  readonly #supplies: Supplies;
  readonly #compiled = new Latest<PolicySet, Policy>();
  readonly #table = new Latest<string, RequestTable>();
  readonly #laid = new WeakMap<RequestTable, Latest<string, WorkloadWithDesktops>>();
  readonly #tables = new Latest<RunData, RowSource>();
  readonly #run = new Latest<string, RunData>();

  private constructor({ supplies, ...task }: MainThread<Supplies>) {
    this.task = task;
    this.#supplies = supplies;
    this.reportProgress = task.reportProgress;
    this.policy = policyFrom(receiveDocuments(supplies.policy));
  }

  async compiledPolicy(revision: number, timeZone: string): Promise<PolicySet & { policy: Policy }> {
    const set = await this.policy(revision);
    return { ...set, policy: await this.#compiled.get(set, async () => compilePolicy({ ...set, timeZone })) };
  }

  async pools(): Promise<Pool[]> {
    return parsePools(await this.#supplies.pools());
  }

  holders(pools: PoolName[]): Promise<Holder[]> {
    return this.#supplies.holders(pools);
  }

  table(workloadId: string, locale: Locale): Promise<RequestTable> {
    return this.#table.get(workloadId, async () =>
      inSharedMemory(unpackOrRefuse(await this.#supplies.workload(workloadId), messages[locale].noWorkload)),
    );
  }

  /** `inventory` is the saved one, whose counts may tell of use outside Usher. Given a `version`, the answer is kept. */
  withDesktops(workload: Workload, inventory: readonly Pool[], version?: string): Promise<WorkloadWithDesktops> {
    const lay = async (): Promise<WorkloadWithDesktops> => {
      const laid = await layDesktops(workload, inventory, async (period) => {
        const packed = await this.#supplies.desktops(period);
        return { ...packed, checkouts: unpack<RequestTable>(packed.checkouts) };
      });
      return laid.table === workload.table ? laid : { ...laid, table: inSharedMemory(laid.table) };
    };
    if (version === undefined) return lay();
    const laid = this.#laid.get(workload.table) ?? new Latest();
    this.#laid.set(workload.table, laid);
    return laid.get(JSON.stringify([version, workload.profile, inventory]), lay);
  }

  /** Each side's requests and results, the desktops that were laid under its workload included. */
  tablesOf(run: RunData, locale: Locale): Promise<RowSource> {
    return this.#tables.get(run, async () => {
      const { plan, pools, report } = run;
      const table = withRows(await this.table(plan.settings.workloadId, locale), run.desktops);
      return {
        saved: { table, results: run.saved, pools: pools.saved, endMs: report.saved.endMs },
        draft: run.draft && { table, results: run.draft, pools: pools.draft ?? [], endMs: report.draft?.endMs ?? 0 },
      };
    });
  }

  run(id: string, locale: Locale): Promise<RunData> {
    return this.#run.get(id, async () => unpackOrRefuse(await this.#supplies.run(id), messages[locale].noRun));
  }
}

function unpackOrRefuse<Value>(data: Uint8Array | undefined, detail: string): Value {
  if (data === undefined) throw new Problem(404, "NotFound", detail);
  return unpack(data);
}
