import { posix } from "node:path";
import { expect, test } from "vitest";

const sources = import.meta.glob<string>(["./*/**/*.{ts,tsx}", "!**/*.test.ts"], {
  query: "?raw",
  import: "default",
  eager: true,
});

/** A feature such as `features/policy/rules`, or a shared folder such as `ui`. */
function folderOf(file: string): string {
  const folders = posix.dirname(posix.normalize(file)).split("/");
  return folders.slice(0, folders[0] === "features" ? 3 : 1).join("/");
}

// The linter finds cycles between files, but not between folders.
test("imports between folders go one way", () => {
  const imported = new Map<string, Set<string>>();
  for (const [file, text] of Object.entries(sources)) {
    const targets = imported.get(folderOf(file)) ?? new Set();
    for (const [, path = ""] of text.matchAll(/"(\.\.\/[^"]+)"/g)) targets.add(folderOf(posix.join(file, "..", path)));
    targets.delete(folderOf(file));
    imported.set(folderOf(file), targets);
  }
  const cleared = new Set<string>();
  function visit(folder: string, trail: string[]): void {
    expect(trail, [...trail, folder].join(" → ")).not.toContain(folder);
    if (cleared.has(folder)) return;
    for (const target of imported.get(folder) ?? []) visit(target, [...trail, folder]);
    cleared.add(folder);
  }
  visit("app", []);
  expect(cleared).toEqual(new Set(imported.keys()));
});
