import { StoredInputs } from "../simulation/tasks/stored-inputs.ts";
import { type MainThread, serveTasks } from "../threads/serve-tasks.ts";
import type { UsageSupplies } from "../usage/live-usage.ts";
import { tasks } from "../usage/tasks.ts";

serveTasks(tasks, (main: MainThread<UsageSupplies>) => ({ stored: new StoredInputs(main), supplies: main.supplies }));
