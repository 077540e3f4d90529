import { tasks } from "../simulation/tasks/index.ts";
import { type Supplies, Workbench } from "../simulation/tasks/workbench.ts";
import { type MainThread, serveTasks } from "../threads/serve-tasks.ts";

serveTasks(tasks, (main: MainThread<Supplies>) => new Workbench(main));
