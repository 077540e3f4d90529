import { type RequestTable, textAt } from "./request-table.ts";
import { isAdmitted, type ResultTable, resultAt } from "./result-table.ts";

/** How a request's fate differs with the draft, the gravest first. */
export const CHANGES = ["refused", "later", "admitted", "sooner", "moved", "otherCause"] as const;
export type Change = (typeof CHANGES)[number];
export type ChangeCounts = Record<Change, number>;

const TRAITS = ["user", "project", "clientHost", "queue", "feature"] as const;
/** Of the losers, and again of the winners. */
const MOST_GROUPS = 500;

export interface Trait {
  fact: (typeof TRAITS)[number];
  value: string;
}

/** What the draft does to one user or project. */
export interface ChangeGroup {
  name: string;
  requests: number;
  changed: number;
  changes: ChangeCounts;
  savedMeanWaitMs: number;
  draftMeanWaitMs: number;
  /** How much later, in all, the requests that both sides admit start. Negative for a gain. */
  addedWaitMs: number;
  addedRefusals: number;
}

export interface Comparison {
  changed: number;
  changes: ChangeCounts;
  /** What all the newly refused requests share, and other requests do not. */
  refusedShare?: Trait;
  /** The same, of the requests that start later. */
  laterShare?: Trait;
  /** Only those with a change: from who loses most to who gains most. */
  byUser: ChangeGroup[];
  byProject: ChangeGroup[];
}

/** Both tables must come from the same requests. */
export function changeAt(saved: ResultTable, draft: ResultTable, row: number): Change | undefined {
  const was = isAdmitted(saved, row);
  if (was !== isAdmitted(draft, row)) return was ? "refused" : "admitted";
  if (was) {
    const delay = delayAt(saved, draft, row);
    if (delay !== 0) return delay > 0 ? "later" : "sooner";
    return saved.servers[saved.detail[row] as number] === draft.servers[draft.detail[row] as number]
      ? undefined
      : "moved";
  }
  const before = resultAt(saved, row);
  const after = resultAt(draft, row);
  return before.outcome === after.outcome && before.ruleId === after.ruleId ? undefined : "otherCause";
}

export function delayAt(saved: ResultTable, draft: ResultTable, row: number): number {
  return (draft.startMs[row] as number) - (saved.startMs[row] as number);
}

/** Below 0 for a gain, above for a loss. A refusal outweighs any wait. */
export function netLoss({ addedRefusals, addedWaitMs }: ChangeGroup): number {
  return addedRefusals || addedWaitMs;
}

export function compare(table: RequestTable, saved: ResultTable, draft: ResultTable): Comparison {
  const changeByRow = Array.from({ length: table.count }, (_, row) => changeAt(saved, draft, row));
  const changes = noChanges();
  for (const change of changeByRow) if (change) changes[change]++;
  return {
    changed: Object.values(changes).reduce((sum, count) => sum + count),
    changes,
    refusedShare: sharedTrait(table, changeByRow, "refused"),
    laterShare: sharedTrait(table, changeByRow, "later"),
    byUser: groupChanges("user"),
    byProject: groupChanges("project"),
  };

  function groupChanges(fact: "user" | "project"): ChangeGroup[] {
    const groups = new Map<number, GroupSums>();
    for (let row = 0; row < table.count; row++) {
      const code = table[fact][row] as number;
      let group = groups.get(code);
      if (group === undefined) {
        group = new GroupSums(textAt(table, table[fact], row));
        groups.set(code, group);
      }
      group.add(saved, draft, row, changeByRow[row]);
    }
    const ranked = Array.from(groups.values(), (group) => group.finish())
      .filter(({ changed }) => changed > 0)
      .sort((a, b) => b.addedRefusals - a.addedRefusals || b.addedWaitMs - a.addedWaitMs || b.changed - a.changed);
    return ranked.filter((_, rank) => rank < MOST_GROUPS || rank >= ranked.length - MOST_GROUPS);
  }
}

function noChanges(): ChangeCounts {
  return { refused: 0, later: 0, admitted: 0, sooner: 0, moved: 0, otherCause: 0 };
}

class MeanWait {
  #admitted = 0;
  #totalMs = 0;

  add(results: ResultTable, row: number): void {
    if (!isAdmitted(results, row)) return;
    this.#admitted++;
    this.#totalMs += results.waitedMs[row] as number;
  }

  get ms(): number {
    return this.#totalMs / Math.max(1, this.#admitted);
  }
}

class GroupSums {
  readonly #changes = noChanges();
  readonly #saved = new MeanWait();
  readonly #draft = new MeanWait();
  #requests = 0;
  #changed = 0;
  #addedWaitMs = 0;

  constructor(private readonly name: string) {}

  add(saved: ResultTable, draft: ResultTable, row: number, change: Change | undefined): void {
    this.#requests++;
    this.#saved.add(saved, row);
    this.#draft.add(draft, row);
    if (change === undefined) return;
    this.#changed++;
    this.#changes[change]++;
    if (change === "later" || change === "sooner") this.#addedWaitMs += delayAt(saved, draft, row);
  }

  finish(): ChangeGroup {
    return {
      name: this.name,
      requests: this.#requests,
      changed: this.#changed,
      changes: this.#changes,
      savedMeanWaitMs: this.#saved.ms,
      draftMeanWaitMs: this.#draft.ms,
      addedWaitMs: this.#addedWaitMs,
      addedRefusals: this.#changes.refused - this.#changes.admitted,
    };
  }
}

function sharedTrait(table: RequestTable, changeByRow: (Change | undefined)[], change: Change): Trait | undefined {
  const first = changeByRow.indexOf(change);
  if (first < 0) return undefined;
  for (const fact of TRAITS) {
    const column = table[fact];
    const value = textAt(table, column, first);
    const isShared = value !== "" && changeByRow.every((each, row) => each !== change || column[row] === column[first]);
    if (isShared && column.some((code) => code !== column[first])) return { fact, value };
  }
  return undefined;
}
