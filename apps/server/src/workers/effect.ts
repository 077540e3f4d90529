import { tasks } from "../effect/tasks.ts";
import { StoredInputs } from "../simulation/tasks/stored-inputs.ts";
import { taskModule } from "../threads/task-module.ts";

export default taskModule(tasks, StoredInputs.of);
