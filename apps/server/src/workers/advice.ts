import { tasks } from "../advice/tasks.ts";
import { StoredInputs, type Supplies } from "../simulation/tasks/stored-inputs.ts";
import { type MainThread, serveTasks } from "../threads/serve-tasks.ts";

serveTasks(tasks, (main: MainThread<Supplies>) => new StoredInputs(main));
