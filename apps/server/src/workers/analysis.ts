import type { Supplies } from "../analysis/service.ts";
import { tasks } from "../analysis/tasks.ts";
import { policyFrom, receiveDocuments } from "../threads/policy-supply.ts";
import { type MainThread, taskModule } from "../threads/task-module.ts";

export default taskModule(tasks, ({ supplies }: MainThread<Supplies>) => policyFrom(receiveDocuments(supplies.policy)));
