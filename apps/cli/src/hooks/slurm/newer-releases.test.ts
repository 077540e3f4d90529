import { readFileSync, writeFileSync } from "node:fs";
import { scratchDir } from "@usher/server/testing/scratch.ts";
import { describe, expect, it } from "vitest";
import { diagnoseRelease } from "./diagnose.ts";
import { LicenceReservation } from "./reservation.ts";

describe("Slurm after 22.05, with stand-ins", () => {
  it.each([
    ["24.11.6", 0],
    ["25.05.3", 1],
    ["25.11.6", 1],
    ["25.11.7", 0],
    ["25.11.10", 0],
  ])("warns of lost licences in %s %i times", (version, count) => {
    expect(diagnoseRelease((name) => (name === "SLURM_VERSION" ? [version] : []))).toHaveLength(count);
  });

  it("does not withhold again the seats that LastConsumed has taken", () => {
    const binDir = scratchDir();
    const licence = "LicenseName=matlab@db Total=10 Used=0 Free=6 Reserved=0 Remote=yes LastConsumed=4 LastDeficit=4";
    const body = `case $* in *"show licenses") echo ${licence} ;; create*) echo "$*" >${binDir}/made ;; esac`;
    writeFileSync(`${binDir}/scontrol`, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
    new LicenceReservation({ binDir, licences: { matlab: "MLM:MATLAB" } }).leave({ "MLM:MATLAB": 5 }, true);
    expect(readFileSync(`${binDir}/made`, "utf8")).toContain("Flags=LICENSE_ONLY,FLEX Licenses=matlab@db:1 ");
  });
});
