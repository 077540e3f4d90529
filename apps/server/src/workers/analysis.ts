import type { Supplies } from "../analysis/service.ts";
import { tasks } from "../analysis/tasks.ts";
import { receiveRuleBook } from "../threads/rule-book.ts";
import { type MainThread, serveTasks } from "../threads/serve-tasks.ts";

serveTasks(tasks, ({ supplies }: MainThread<Supplies>) => ({
  ruleBook: receiveRuleBook(supplies.ruleBook),
  pools: supplies.pools,
}));
