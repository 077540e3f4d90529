import type { ImportSupplies } from "../imports/service.ts";
import { type ImportContext, tasks } from "../imports/tasks.ts";
import { receiveDocuments, receivePolicy } from "../threads/policy-supply.ts";
import { type MainThread, serveTasks } from "../threads/serve-tasks.ts";

serveTasks(
  tasks,
  ({ supplies, reportProgress }: MainThread<ImportSupplies>): ImportContext => ({
    policy: receivePolicy(supplies.policy),
    pools: receiveDocuments(supplies.policy, "pool"),
    reportProgress,
  }),
);
