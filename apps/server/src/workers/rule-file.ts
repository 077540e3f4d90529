import { tasks } from "../policy/files/tasks.ts";
import { serveTasks } from "../threads/serve-tasks.ts";

serveTasks(tasks);
