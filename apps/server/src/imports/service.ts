import type { Core } from "../core.ts";
import type { LiveService } from "../live/service.ts";
import type { PolicyService } from "../policy/service.ts";
import { type PolicySupply, supplyPolicy } from "../threads/policy-supply.ts";
import type { Workers } from "../threads/service.ts";
import type { tasks } from "./tasks.ts";

export type ImportSupplies = { policy: PolicySupply; groups: LiveService["groupsOf"] };
export type ImportWorkers = Workers<typeof tasks>;

export interface ImportsService {
  /** For status reports and options files. */
  workers: ImportWorkers;
  histories: ImportWorkers;
}

interface Needs extends Pick<Core, "threads"> {
  policy: Pick<PolicyService, "at">;
  live: Pick<LiveService, "groupsOf">;
}

export function startImports({ policy, threads, live }: Needs): ImportsService {
  const supplies: ImportSupplies = { policy: supplyPolicy(policy), groups: live.groupsOf };
  return {
    workers: threads.workers("import", "short", supplies),
    histories: threads.workers("import", "long", supplies),
  };
}
