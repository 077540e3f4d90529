import type { CompiledRule, Policy, SeatRequest } from "@usher/engine";
import { type RowRules, rowRules } from "../matching/row-rules.ts";
import { originOf } from "../picked-rows.ts";
import { type RequestTable, textAt } from "../request-table.ts";

/** Below this, asking the policy's own index for each row is quicker than matching by column. */
const LARGE_TABLE = 1000;

/** A request that knows its row, so that its rules need no search. */
export class RowRequest implements SeatRequest {
  readonly vendor: string;
  readonly feature: string;
  readonly user: string;
  readonly clientHost: string;
  readonly clientAddress: string | undefined;
  readonly seats: number;
  readonly groups: string[];
  readonly queue: string;
  readonly project: string;
  readonly #row: number;
  #rules: readonly CompiledRule[] | undefined = undefined;

  constructor(table: RequestTable, row: number) {
    this.vendor = textAt(table, table.vendor, row);
    this.feature = textAt(table, table.feature, row);
    this.user = textAt(table, table.user, row);
    this.clientHost = textAt(table, table.clientHost, row);
    this.clientAddress = textAt(table, table.clientAddress, row) || undefined;
    // As whole numbers, which need no box.
    this.seats = (table.seats[row] as number) | 0;
    this.groups = table.groupLists[table.groups[row] as number] as string[];
    this.queue = textAt(table, table.queue, row);
    this.project = textAt(table, table.project, row);
    this.#row = row;
  }

  /** A request lives within one replay, so it meets only one policy. */
  rulesAmong(rulesAt: RowRules): readonly CompiledRule[] {
    this.#rules ??= rulesAt(this.#row);
    return this.#rules;
  }
}

/** The same policy, with the table's matches as its index. */
export function matchedTo(table: RequestTable, policy: Policy): Policy {
  const rulesAt = (originOf(table)?.whole ?? table).count < LARGE_TABLE ? undefined : rowRules(table, policy.compiled);
  if (rulesAt === undefined) return policy;
  const ofDrawn = new WeakMap<SeatRequest, readonly CompiledRule[]>();
  function rulesFor(request: SeatRequest): readonly CompiledRule[] {
    if (request instanceof RowRequest) return request.rulesAmong(rulesAt as RowRules);
    const rules = ofDrawn.get(request) ?? policy.rulesFor(request);
    ofDrawn.set(request, rules);
    return rules;
  }
  return { ...policy, rulesFor };
}
