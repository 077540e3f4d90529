import type { Supplies } from "../analysis/service.ts";
import { tasks } from "../analysis/tasks.ts";
import { receivePolicy } from "../threads/policy-supply.ts";
import { type MainThread, serveTasks } from "../threads/serve-tasks.ts";

serveTasks(tasks, ({ supplies }: MainThread<Supplies>) => receivePolicy(supplies.policy));
