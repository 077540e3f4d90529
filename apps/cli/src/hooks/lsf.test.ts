import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { freePort } from "@usher/server/testing/scratch.ts";
import { afterEach, beforeAll, describe, expect, it } from "vitest";
import { deny, type HookSite, run, startHookSite } from "./testing/hook-site.ts";

const { username } = userInfo();

// LSF is not run here. Its commands are stand-ins, and the variables are those that IBM's manuals describe.
describe("the LSF hooks, in the documented environment", () => {
  let site: HookSite;

  function standIn(name, body = "") {
    const record = `printf '%s\\n' "${name} $*" >>${site.dir}/calls`;
    writeFileSync(`${site.dir}/bin/${name}`, `#!/bin/sh\n${record}\n${body}\n`, { mode: 0o755 });
  }
  const bjobsShows = (...RECORDS) =>
    standIn("bjobs", `echo '${JSON.stringify({ COMMAND: "bjobs", JOBS: RECORDS.length, RECORDS })}'`);
  const ownedBy = (QUEUE) => bjobsShows({ USER: username, FROM_HOST: "localhost", QUEUE, PROJ_NAME: "default" });
  const calls = () => readFileSync(`${site.dir}/calls`, "utf8");

  const jobOf = (rusage, more = {}) => ({
    LSB_JOBID: "42",
    LSB_JOBINDEX: "0",
    LSB_EFFECTIVE_RSRCREQ: `select[type == local] order[r15s:pg] rusage[${rusage}] `,
    LSB_MCPU_HOSTS: "n01 2 n02 1 ",
    LSB_EXIT_PRE_ABORT: "99",
    ...more,
  });
  const hook = async (name, env) => (await run(`${site.dir}/lsf-${name}`, [], { env })).status;
  const variablesOf = async (env) =>
    (await run(`${site.dir}/lsf-starter`, ["/usr/bin/env"], { env })).stdout.match(/^\w+_LICENSE.*/gm);

  function bsub(requirement, ...lines) {
    writeFileSync(`${site.dir}/parameters`, [`LSB_SUB_RES_REQ="${requirement}"`, ...lines, ""].join("\n"));
    const env = {
      PATH: `${site.dir}/bin:/usr/bin:/bin`,
      LSB_SUB_PARM_FILE: `${site.dir}/parameters`,
      LSB_SUB_ABORT_VALUE: "97",
    };
    return run(`${site.dir}/esub.usher`, [], { env });
  }

  function resetStandIns() {
    rmSync(`${site.dir}/calls`, { force: true });
    for (const name of ["bpost", "brequeue", "logger"]) standIn(name);
    standIn("sudo", `shift 3; SUDO_USER=${username} exec "$@"`);
    ownedBy("normal");
  }

  beforeAll(async () => {
    site = await startHookSite("lsf", (dir) => ({
      flags: ["--grant-dir", `${dir}/grants`],
      env: { LSF_BINDIR: `${dir}/bin` },
    }));
    for (const name of ["bin", "grants"]) mkdirSync(`${site.dir}/${name}`);
    resetStandIns();
    await site.addRule(
      "closed",
      [
        ["queue", "eq", "closed"],
        ["user", "eq", username],
        ["feature", "eq", "MATLAB"],
      ],
      deny("Not $(here)"),
    );
  });

  afterEach(async () => {
    site.configure();
    resetStandIns();
    await hook("post-exec", jobOf(""));
    expect(await site.seatsInUse()).toBe(0);
  });

  it("rejects a denied submission with the reason, and books nothing for one that passes", async () => {
    const closed = 'LSB_SUB_QUEUE="closed"';
    expect(await bsub("rusage[mem=10:matlab=1]", closed)).toEqual({
      status: 97,
      stdout: "",
      stderr: expect.stringContaining("Not $(here)"),
    });
    expect(await bsub("rusage[matlab=1 || ansys=1]", closed)).toEqual({ status: 0, stdout: "", stderr: "" });
    expect((await bsub("rusage[matlab=400]")).status).toBe(0);
    expect(await site.seatsInUse("ansys")).toBe(0);
  });

  it("passes a submission, and logs it, when the check cannot run", async () => {
    standIn("sudo", "exit 1");
    expect((await bsub("rusage[matlab=1]", 'LSB_SUB_QUEUE="closed"')).status).toBe(0);
    expect(calls()).toContain("logger -t usher");
  });

  it("takes the seats, gives the job its variable, and releases them", async () => {
    const job = jobOf("mem=100.00:matlab=1.00/task:duration=5m", { LSB_JOBINDEX: "7" });
    expect(await hook("pre-exec", job)).toBe(0);
    expect(await site.seatsInUse()).toBe(3);
    expect(await variablesOf(job)).toEqual(["MLM_LICENSE_FILE=27000@lic01.example.com"]);
    expect(await variablesOf({ ...job, LSB_JOBINDEX: "8" })).toBeNull();
    expect([await hook("post-exec", job), await hook("post-exec", job), await site.seatsInUse()]).toEqual([0, 0, 0]);
  });

  it("books the alternative that LSF chose", async () => {
    const job = jobOf("matlab=1 || nuke=2", { LSB_EXEC_RUSAGE: "nuke 2.00" });
    await hook("pre-exec", job);
    expect([await site.seatsInUse("nuke_r"), await variablesOf(job)]).toEqual([
      2,
      ["foundry_LICENSE=27000@rlm01.example.com"],
    ]);
  });

  it("takes nothing from the owner's environment but the job's own variables", async () => {
    expect(await hook("pre-exec", jobOf("matlab=1", { NODE_OPTIONS: "--no-such-option" }))).toBe(0);
    expect(await hook("pre-exec", jobOf("matlab=1", { LSB_JOBID: "../42" }))).toBe(1);
  });

  it("books a job that is dispatched again only once", async () => {
    await hook("pre-exec", jobOf("matlab=4"));
    expect([await hook("pre-exec", jobOf("matlab=4")), await site.seatsInUse()]).toEqual([0, 4]);
  });

  it("returns a job to pending while there is no seat", async () => {
    const free = await site.occupy(4);
    expect(await hook("pre-exec", jobOf("matlab=1"))).toBe(1);
    expect(calls()).toContain("bpost -d Usher: waiting: ");
    expect(calls()).not.toContain("brequeue");
    await free();
  });

  it("holds a job that is denied at the start, or ends it if it cannot be held", async () => {
    ownedBy("closed");
    expect(await hook("pre-exec", jobOf("matlab=1"))).toBe(1);
    expect(calls()).toMatch(/bpost -d Usher: denied: .*Not \$\(here\).* 42\nbrequeue -H 42\n/);
    standIn("brequeue", "exit 255");
    expect(await hook("pre-exec", jobOf("matlab=1"))).toBe(99);
  });

  it("leaves unmanaged jobs alone, even without Usher, and a pool that has gone unchecked", async () => {
    expect([await hook("pre-exec", jobOf("retired=1:matlab=2")), await site.seatsInUse()]).toEqual([0, 2]);
    resetStandIns();
    site.configure({ url: `http://127.0.0.1:${await freePort()}` });
    expect(await hook("pre-exec", jobOf("mem=100:scratch=1", { LSB_JOBID: "43" }))).toBe(0);
    expect(existsSync(`${site.dir}/calls`)).toBe(false);
    expect(await hook("pre-exec", jobOf("matlab=1", { LSB_JOBID: "43" }))).toBe(1);
  });

  it("frees vanished jobs only when bjobs has answered", async () => {
    const element = jobOf("matlab=1", { LSB_JOBID: "50", LSB_JOBINDEX: "2" });
    await hook("pre-exec", element);
    await hook("pre-exec", jobOf("matlab=2"));
    site.letPass(600_000);
    standIn("bjobs", "exit 255");
    expect([await hook("reconcile"), await site.seatsInUse()]).toEqual([1, 3]);
    bjobsShows({ JOBID: "50", JOBINDEX: "2", STAT: "SSUSP" }, { JOBID: "42", JOBINDEX: "0", STAT: "PEND" });
    expect([await hook("reconcile"), await site.seatsInUse()]).toEqual([0, 1]);
    await hook("post-exec", element);
  });
});
