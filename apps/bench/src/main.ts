import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { describeMachine, formatFigure, type Row, TABLE_HEAD } from "./harness.ts";

const rows = readdirSync(new URL("rows", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));
const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !rows.includes(name));

if (unknown.length > 0) {
  console.error(`There is no benchmark ${unknown.join(", ")}. Choose from: ${rows.join(", ")}.`);
  process.exitCode = 2;
} else if (asked.length === 1) {
  const { run }: { run: Row } = await import(`./rows/${asked[0]}.ts`);
  console.log(`\n## ${asked[0]} (${describeMachine()})\n\n${TABLE_HEAD}`);
  for await (const figure of run()) console.log(formatFigure(figure));
} else {
  // A process for each, so that none inherits another's heap or optimised code.
  for (const name of asked.length > 0 ? asked : rows) {
    const { status } = spawnSync(process.execPath, [...process.execArgv, process.argv[1] as string, name], {
      stdio: "inherit",
    });
    if (status !== 0) process.exitCode = 1;
  }
}
