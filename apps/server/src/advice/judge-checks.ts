import type { CheckJudge } from "@usher/advice";
import { compilePolicy } from "@usher/engine";
import { CheckRunner } from "../policy/run-checks.ts";

/** `timeZone` is the server's, which checks follow whatever zone a scenario has. */
export function judgeChecks({ timeZone, now }: { timeZone: string; now: number }): CheckJudge {
  return (set) => {
    const runner = new CheckRunner({ ...set, policy: compilePolicy({ ...set, timeZone }) }, "en");
    return (check) => runner.run(check, now).passed;
  };
}
