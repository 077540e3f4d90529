import { compilePolicy, type Locale, type Policy, type Pool, type Reservation, type Rule } from "@usher/engine";
import type { RequestTable, RuleBook } from "@usher/simulator";
import { Problem } from "../../http/problem.ts";
import { messages } from "../messages.ts";
import type { Supplies } from "../protocol.ts";
import { unpack } from "../workload-codec.ts";
import type { RunData } from "./perform-run.ts";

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
export class Workbench {
  readonly #ruleBook = new Latest<number, RuleBook & { policy: Policy }>();
  readonly #table = new Latest<string, RequestTable>();
  readonly #run = new Latest<string, RunData>();
  #documents = new Map<string, Rule | Reservation>();

  constructor(
    private readonly supplies: Supplies,
    readonly reportProgress: (share: number) => void,
  ) {}

  pools(): Promise<readonly Pool[]> {
    return this.supplies.pools();
  }

  ruleBook(revision: number, timeZone: string): Promise<RuleBook & { policy: Policy }> {
    return this.#ruleBook.get(revision, async () => {
      const texts = await this.supplies.ruleBook(revision);
      // The engine compiles each rule object once, so after a save only the changed rule is compiled.
      const known = this.#documents;
      const all = [...texts.rules, ...texts.reservations];
      this.#documents = new Map(all.map((text) => [text, known.get(text) ?? JSON.parse(text)]));
      const rules = texts.rules.map((text) => this.#documents.get(text) as Rule);
      const reservations = texts.reservations.map((text) => this.#documents.get(text) as Reservation);
      return { rules, reservations, policy: compilePolicy({ rules, reservations, timeZone }) };
    });
  }

  table(workloadId: string, locale: Locale): Promise<RequestTable> {
    return this.#table.get(workloadId, async () =>
      unpackOrRefuse(await this.supplies.workload(workloadId), messages[locale].noWorkload),
    );
  }

  run(id: string, locale: Locale): Promise<RunData> {
    return this.#run.get(id, async () => unpackOrRefuse(await this.supplies.run(id), messages[locale].noRun));
  }
}

function unpackOrRefuse<Value>(data: Uint8Array | undefined, detail: string): Value {
  if (data === undefined) throw new Problem(404, "NotFound", detail);
  return unpack(data);
}
