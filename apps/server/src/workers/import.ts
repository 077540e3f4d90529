import { tasks } from "../imports/tasks.ts";
import { serveTasks } from "../threads/serve-tasks.ts";

serveTasks(tasks);
