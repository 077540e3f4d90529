import { existsSync, writeFileSync } from "node:fs";
import { TEST_TOKENS } from "@usher/server/testing/call-api.ts";
import { beforeAll, describe, expect, it } from "vitest";
import { runUsher } from "../../testing/usher-command.ts";
import { type HookSite, startHookSite } from "../testing/hook-site.ts";

describe("usher hook-config", () => {
  let site: HookSite;
  beforeAll(async () => {
    site = await startHookSite("slurm");
    writeFileSync(`${site.dir}/lsid`, "#!/bin/sh\necho 'My cluster name is eda1'\n", { mode: 0o755 });
  });
  const print = (...args) =>
    runUsher(["hook-config", "lsf", "--dir", site.dir, "--bin-dir", site.dir, "--url", site.usher.url, ...args], {
      USHER_TOKEN: TEST_TOKENS.scheduler,
    });

  it("prints each file and the steps, looks bare names up, and shows no token", async () => {
    const { stdout } = await print("--licence", "matlab");
    for (const part of [
      '"matlab": "MLM:MATLAB"',
      `==> ${site.dir}/esub.usher <==`,
      "LSB_PRE_POST_EXEC_USER=lsfadmin",
    ]) {
      expect(stdout).toContain(part);
    }
    expect(stdout).not.toContain(TEST_TOKENS.scheduler);
    expect(existsSync(`${site.dir}/esub.usher`)).toBe(false);
  });

  it.each([
    [["--licence", "nonesuch"], 'no pool called "nonesuch"'],
    [["--licence", "a=b:c", "--bin-dir", "/nowhere"], "Give the cluster's name with --cluster"],
    [["--licence", "matlab=MATLAB"], "vendor:feature"],
    [["--licence", "cfd=ABAQUSLM:abaqus*5"], 'give its pool "draws"'],
    [["--licence", "a=b:c", "--timeout", "soon"], '"timeoutSeconds" must be'],
  ])("refuses %j", async (args, message) => {
    expect(await print(...args)).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(message) });
  });

  it("leaves a hook to name a mistake made later in its settings", async () => {
    const file = `${site.dir}/edited.json`;
    writeFileSync(file, '{"licenses": {}}');
    const { code, stderr } = await runUsher(["hook", "slurm", "prolog", "--config", file]);
    expect([code, stderr]).toEqual([1, expect.stringContaining(`${file}: "licenses" is not a setting`)]);
    expect((await runUsher(["hook", "slurm", "constructor"])).code).toBe(2);
  });
});
