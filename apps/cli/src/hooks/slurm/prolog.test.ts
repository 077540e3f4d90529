import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { type HookSite, startHookSite } from "../testing/hook-site.ts";
import { run } from "../testing/programs.ts";

// What Slurm 22.05 cannot be made to do. Its commands are stand-ins.
describe("the Slurm prolog", () => {
  let site: HookSite;
  let lastId = 0;
  const standIn = (name, body) => writeFileSync(`${site.dir}/bin/${name}`, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  const update = () => readFileSync(`${site.dir}/update`, "utf8");

  beforeAll(async () => {
    site = await startHookSite("slurm", (dir) => ({ flags: ["--bin-dir", `${dir}/bin`], env: {} }));
    mkdirSync(`${site.dir}/bin`);
    standIn("sinfo", "echo n1 node1");
    standIn("scontrol", `echo "$*" >${site.dir}/update`);
  });

  async function prolog(licences, { allocated = "", user = "root", before = "" } = {}) {
    const id = `${++lastId}`;
    const job = `${id} ${id} RUNNING None "" ${user} localhost batch "" 1 1:00 0 0 "" 1 0 ""`;
    const print = (values) => `printf "%s\${4##*:}" ${values}`;
    standIn(
      "squeue",
      `${before}\ncase $4 in *LicensesAlloc*) ${print(`${id} "${allocated}"`)} ;; *) ${print(job)} ;; esac`,
    );
    return (await run(`${site.dir}/slurm-prolog`, [], { env: { SLURM_JOB_ID: id, SLURM_JOB_LICENSES: licences } }))
      .status;
  }

  it("books the alternative that Slurm took, and none if that is not managed", async () => {
    expect(await prolog("matlab|nuke:2", { allocated: "nuke:2" })).toBe(0);
    expect(await prolog("matlab|scratch", { allocated: "scratch" })).toBe(0);
    expect([await site.seatsInUse(), await site.seatsInUse("nuke_r")]).toEqual([0, 2]);
  });

  it("does not start a job unchecked when Slurm does not say which alternative it took", async () => {
    expect([await prolog("matlab:5|ansys"), await site.seatsInUse("ansys")]).toEqual([0, 1]);
    expect(await prolog("matlab:5|ansys:3")).toBe(1);
  });

  it("fails when a signal kills it, which Slurm would take for success", async () => {
    expect(await prolog("matlab", { before: "kill -KILL $PPID" })).toBe(1);
  });

  it("sends a --no-requeue job back, with the reason, when its owner's groups cannot be looked up", async () => {
    expect(await prolog("matlab", { user: "no-such-user" })).toBe(1);
    expect(update()).toMatch(/Requeue=1 AdminComment=usher-no-requeue usher\{refused: .*no-such-user/);
  });
});
