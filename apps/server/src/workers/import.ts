import type { ImportSupplies } from "../imports/service.ts";
import { type ImportContext, tasks } from "../imports/tasks.ts";
import { policyFrom, receiveDocuments } from "../threads/policy-supply.ts";
import { type MainThread, taskModule } from "../threads/task-module.ts";

export default taskModule(tasks, ({ supplies, reportProgress }: MainThread<ImportSupplies>): ImportContext => {
  const documents = receiveDocuments(supplies.policy);
  return {
    policy: policyFrom(documents),
    pools: (revision) => documents(revision, "pool"),
    groupsOf: supplies.groups,
    reportProgress,
  };
});
