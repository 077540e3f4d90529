import type { Core } from "../core.ts";
import type { PolicyService } from "../policy/service.ts";
import { type PolicySupply, supplyPolicy } from "../threads/policy-supply.ts";
import type { Workers } from "../threads/service.ts";
import type { tasks } from "./tasks.ts";

export type ImportSupplies = { policy: PolicySupply };
export type ImportWorkers = Workers<typeof tasks>;

export interface ImportsService {
  /** For status reports and options files. */
  workers: ImportWorkers;
  histories: ImportWorkers;
}

export function startImports({
  policy,
  threads,
}: Pick<Core, "threads"> & { policy: Pick<PolicyService, "at"> }): ImportsService {
  const supplies: ImportSupplies = { policy: supplyPolicy(policy) };
  return {
    workers: threads.workers("import", "short", supplies),
    histories: threads.workers("import", "long", supplies),
  };
}
