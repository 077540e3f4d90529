import { answerTokenScenario } from "../limiter/answer-token-scenario.ts";
import { serveTasks } from "../threads/serve-tasks.ts";

serveTasks({ answerTokenScenario });
