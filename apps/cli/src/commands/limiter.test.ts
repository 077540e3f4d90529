import { writeFileSync } from "node:fs";
import { scratchDir } from "@usher/server/testing/scratch.ts";
import { describe, expect, it } from "vitest";
import { runUsher } from "../testing/usher-command.ts";

describe("usher limiter check", () => {
  it("says what a valid file does", async () => {
    const file = `${scratchDir()}/lsb.params`;
    writeFileSync(
      file,
      'Begin Parameters\r\nPROXYD_POLICIES="QUERY[max=50 nominal=15 THROTTLE=100]"\r\nEnd Parameters\r\n',
    );
    const { code, stdout } = await runUsher(["limiter", "check", file]);
    expect([code, stdout]).toEqual([
      0,
      expect.stringContaining("QUERY: The first 15 queries start at once, then one every 100 ms, up to 50."),
    ]);
  });

  it("fails with the line and column of each mistake", async () => {
    const file = `${scratchDir()}/policy`;
    writeFileSync(file, "QUERY[max=0]\nOTHER[mix=1]");
    const { code, stderr } = await runUsher(["limiter", "check", file]);
    expect([code, stderr.match(/policy:\d+:\d+/gm)]).toEqual([1, ["policy:1:11", "policy:2:7"]]);
  });
});
