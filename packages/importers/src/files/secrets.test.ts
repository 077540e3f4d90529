import { EMPTY_POLICY_SET } from "@usher/engine";
import { expect, it } from "vitest";
import { parseOptions } from "../options/parse-options.ts";
import { parseInventory } from "../status/parse-status.ts";
import { CSV, DEBUG_LOG, read } from "../testing/histories.ts";
import { LICENCE_FILE, lmstat, OPTIONS_FILE, users } from "../testing/reports.ts";

const READERS = [parseInventory, read, (text) => parseOptions(text, { vendor: "acme", current: EMPTY_POLICY_SET })];
const FILES = ["", OPTIONS_FILE, LICENCE_FILE, lmstat(users("solver", 1, 0)), DEBUG_LOG, CSV];

function everythingSaid(reader, text) {
  try {
    return JSON.stringify(reader(text));
  } catch (error) {
    return error.message;
  }
}

it.each([
  "USER admin 5EC2 all",
  "USER admin:5EC2:edit_options,shutdown",
  "user\tadmin\t5EC2",
  "INCLUDE solver:SIGN=5EC2 USER ana",
  'EXCLUDE "solver KEY=5EC2" USER ana',
  "ISV acme password=5EC2",
  "FEATURE solver acme 1.0 soon 4 5EC25EC25EC2",
  'INCREMENT solver acme 1.0 permanent 4 SIGN="5EC2 5EC2 \\\n  5EC2 5EC2 5EC2 \\\n  5EC2"',
])("never gives out the secret in %j, whichever file it is in and whatever that is read as", (line) => {
  for (const file of FILES) {
    for (const reader of READERS) expect(everythingSaid(reader, `${file}\n${line}\n`)).not.toContain("5EC2");
  }
});

it("keeps a password out of a group whose line ends in a stray backslash", () => {
  expect(everythingSaid(READERS[2], "GROUP g ana \\\nUSER admin 5EC2 all")).not.toContain("5EC2");
});
