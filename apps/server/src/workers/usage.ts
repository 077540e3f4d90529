import { StoredInputs } from "../simulation/tasks/stored-inputs.ts";
import { type MainThread, serveTasks } from "../threads/serve-tasks.ts";
import { tasks, type UsageSupplies } from "../usage/tasks.ts";

serveTasks(tasks, (main: MainThread<UsageSupplies>) => ({ stored: new StoredInputs(main), supplies: main.supplies }));
