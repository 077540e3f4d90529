import type { Supplies } from "../analysis/service.ts";
import { tasks } from "../analysis/tasks.ts";
import { policyFrom, receiveDocuments } from "../threads/policy-supply.ts";
import { type MainThread, serveTasks } from "../threads/serve-tasks.ts";

serveTasks(tasks, ({ supplies }: MainThread<Supplies>) => policyFrom(receiveDocuments(supplies.policy)));
