import { expect, it } from "vitest";
import { hookCommand } from "./hook-command.ts";

const commandFor = (features: string[]) =>
  hookCommand(
    "slurm",
    "https://usher.example",
    features.map((feature) => ({ vendor: "acme", feature })),
  );

it("names every pool", () => {
  const { text, leftOut } = commandFor(["MATLAB", "Simulink", "suite", "struct", "cfd++"]);
  expect(text).toContain("suite=acme:suite \\\n    struct=acme:struct cfd++=acme:cfd++");
  expect(leftOut).toEqual([]);
});

it("says which it leaves out: a name that needs quotes, one that is taken, and those past thirty", () => {
  const many = Array.from({ length: 30 }, (_, n) => `f${n}`);
  expect(commandFor(["a $(b)", "cad", "CAD", ...many]).leftOut).toEqual(["acme:a $(b)", "acme:CAD", "acme:f29"]);
});
