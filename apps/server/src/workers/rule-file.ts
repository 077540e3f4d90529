import { tasks } from "../policy/bodies/tasks.ts";
import { taskModule } from "../threads/task-module.ts";

export default taskModule(tasks);
