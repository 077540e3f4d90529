import { answerTokenScenario } from "../limiter/answer-token-scenario.ts";
import { taskModule } from "../threads/task-module.ts";

export default taskModule({ answerTokenScenario });
