import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";

/** Each may import only those before it. */
const LAYERS = [
  ...[
    "version.ts",
    "memory.ts",
    "operator-error.ts",
    "settings.ts",
    "config.ts",
    "store",
    "core.ts",
    "http",
    "threads",
  ],
  ...["operation", "access", "policy", "history", "live", "limiter", "simulation", "imports", "polling", "analysis"],
  ...["find", "effect", "options", "usage", "budgets", "advice", "proposals", "attention"],
  ...["workers", "services.ts", "app.ts", "server.ts", "operate.ts", "offline.ts", "contract.ts"],
];
const layerOf = (path: string) => LAYERS.indexOf(path.split(/[/\\]/)[0] as string);

it("imports between the server's folders run one way", () => {
  const files = readdirSync(import.meta.dirname, { recursive: true, encoding: "utf8" }).filter(
    (file) => file.endsWith(".ts") && !/testing|\.test\./.test(file),
  );
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  const upward = files.flatMap((file) =>
    [...readFileSync(join(import.meta.dirname, file), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)]
      // A migration fills the history through the history's own packing, whose columns name themselves.
      .filter(([, target]) => !(file.includes("migrations") && target?.includes("/history/")))
      // Core only names the type of the threads that it carries.
      .filter(([, target]) => !(file === "core.ts" && target?.includes("/threads/")))
      .filter(([, target]) => layerOf(join(dirname(file), target as string)) > layerOf(file))
      .map(([, target]) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});
