import { describe, it } from "vitest";

/** A suite that needs a program. Where it is missing the suite is skipped, or fails if no skip is allowed. */
export function describeWithProgram(program: string, installed: boolean, title: string, suite: () => void): void {
  if (installed) {
    describe(title, suite);
  } else if (process.env.USHER_REQUIRE_ALL_SUITES === "1") {
    it(title, () => {
      throw new Error(`${program} is not installed, and USHER_REQUIRE_ALL_SUITES=1 allows no skip.`);
    });
  } else {
    process.stderr.write(`Skipping "${title}": ${program} is not installed.\n`);
    it.skip(`${title} (${program} is not installed)`);
  }
}
