import type { OptionsSupplies } from "../options/routes.ts";
import { type OptionsContext, tasks } from "../options/tasks.ts";
import { policyFrom, receiveDocuments } from "../threads/policy-supply.ts";
import { type MainThread, taskModule } from "../threads/task-module.ts";

export default taskModule(
  tasks,
  ({ supplies }: MainThread<OptionsSupplies>): OptionsContext => ({
    policy: policyFrom(receiveDocuments(supplies.policy)),
    history: { openHoldings: supplies.openHoldings, endedHoldings: supplies.endedHoldings },
    past: supplies.past,
  }),
);
