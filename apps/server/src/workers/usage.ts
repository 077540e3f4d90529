import { StoredInputs } from "../simulation/tasks/stored-inputs.ts";
import { type MainThread, taskModule } from "../threads/task-module.ts";
import type { UsageSupplies } from "../usage/live-usage.ts";
import { tasks } from "../usage/tasks.ts";

export default taskModule(tasks, (main: MainThread<UsageSupplies>) => ({
  stored: StoredInputs.of(main),
  supplies: main.supplies,
}));
