import { tasks } from "../policy/bodies/tasks.ts";
import { serveTasks } from "../threads/serve-tasks.ts";

serveTasks(tasks);
