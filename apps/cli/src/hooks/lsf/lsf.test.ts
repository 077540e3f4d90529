import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { freePort } from "@usher/server/testing/scratch.ts";
import { afterEach, beforeAll, describe, expect, it } from "vitest";
import { runUsher } from "../../testing/usher-command.ts";
import { Agent } from "../agent/agent.ts";
import { readSettings } from "../hook-settings.ts";
import { deny, type HookSite, startHookSite } from "../testing/hook-site.ts";
import { run } from "../testing/programs.ts";
import { LsfCluster } from "./cluster.ts";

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

  const jobUsing = (rusage, more = {}) => ({
    LSB_JOBID: "42",
    LSB_JOBINDEX: "0",
    LSB_EFFECTIVE_RSRCREQ: `select[type == local] order[r15s:pg] rusage[${rusage}] `,
    LSB_MCPU_HOSTS: "n01 2 n02 1 ",
    ...more,
  });
  const hook = async (name, env) => (await run(`${site.dir}/lsf-${name}`, [], { env })).status;
  /** LSF puts the job's command line after the queue's JOB_STARTER, and runs the whole with sh -c. */
  const start = async (command, env) =>
    (await run("/bin/sh", ["-c", `. ${site.dir}/lsf-variables; ${command}`], { env })).stdout;
  const licenceVariablesIn = async (env) => (await start("/usr/bin/env", env)).match(/^\w+_LICENSE.*/gm);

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
    for (const name of ["bpost", "bstop", "bresume", "logger"]) standIn(name);
    standIn("bhosts", "printf 'HOST_NAME STATUS\\nn01 ok\\n'");
    standIn("sudo", `shift 3; SUDO_USER=${username} exec "$@"`);
    ownedBy("normal");
  }

  beforeAll(async () => {
    site = await startHookSite("lsf", (dir) => {
      mkdirSync(`${dir}/lsbatch/main/configdir`, { recursive: true });
      writeFileSync(
        `${dir}/lsbatch/main/configdir/lsb.resources`,
        "Begin ReservationUsage\nRESOURCE METHOD\n# matlab PER_TASK\nansys PER_HOST\nEnd ReservationUsage\n",
      );
      return {
        flags: ["--grant-dir", `${dir}/grants`],
        env: { LSF_BINDIR: `${dir}/bin`, LSF_ENVDIR: dir, LSF_SERVERDIR: dir },
      };
    });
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
    await hook("post-exec", jobUsing(""));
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
    const job = jobUsing("mem=100.00:matlab=1.00/task:duration=5m", { LSB_JOBINDEX: "7" });
    expect(await hook("pre-exec", job)).toBe(0);
    expect(await site.seatsInUse()).toBe(3);
    expect(await licenceVariablesIn(job)).toEqual(["MLM_LICENSE_FILE=27000@lic01.example.com"]);
    expect(await licenceVariablesIn({ ...job, LSB_JOBINDEX: "8" })).toBeNull();
    expect([await hook("post-exec", job), await hook("post-exec", job), await site.seatsInUse()]).toEqual([0, 0, 0]);
  });

  it("keeps the meaning of the job's command line", async () => {
    const job = jobUsing("matlab=1");
    await hook("pre-exec", job);
    const command = "cd /usr && /bin/pwd; N=4 /usr/bin/printenv N; /usr/bin/printenv MLM_LICENSE_FILE";
    expect(await start(command, job)).toBe("/usr\n4\n27000@lic01.example.com\n");
  });

  it.each([
    ["ansys=1", 2],
    ["ansys=1/job", 1],
  ])("books %s as the site's ReservationUsage says", async (rusage, seats) => {
    expect([await hook("pre-exec", jobUsing(rusage)), await site.seatsInUse("ansys")]).toEqual([0, seats]);
  });

  it("books the alternative that LSF chose", async () => {
    const job = jobUsing("matlab=1 || nuke=2", { LSB_EXEC_RUSAGE: "nuke 2.00" });
    await hook("pre-exec", job);
    expect([await site.seatsInUse("nuke_r"), await licenceVariablesIn(job)]).toEqual([
      2,
      ["foundry_LICENSE=27000@rlm01.example.com"],
    ]);
  });

  it("takes nothing from the owner's environment but the job's own variables", async () => {
    expect(await hook("pre-exec", jobUsing("matlab=1", { NODE_OPTIONS: "--no-such-option" }))).toBe(0);
    expect(await hook("pre-exec", jobUsing("matlab=1", { LSB_JOBID: "../42" }))).toBe(1);
  });

  it("books a job that is dispatched again only once", async () => {
    await hook("pre-exec", jobUsing("matlab=4"));
    expect([await hook("pre-exec", jobUsing("matlab=4")), await site.seatsInUse()]).toEqual([0, 4]);
  });

  it("returns a job to pending while there is no seat", async () => {
    const free = await site.occupy(4);
    expect(await hook("pre-exec", jobUsing("matlab=1"))).toBe(1);
    expect(calls()).toContain("bpost -d Usher: ");
    await free();
  });

  it("leaves unmanaged jobs alone, even without Usher, and a pool that has gone unchecked", async () => {
    expect([await hook("pre-exec", jobUsing("retired=1:matlab=2")), await site.seatsInUse()]).toEqual([0, 2]);
    resetStandIns();
    site.configure({ url: `http://127.0.0.1:${await freePort()}` });
    expect(await hook("pre-exec", jobUsing("mem=100:scratch=1", { LSB_JOBID: "43" }))).toBe(0);
    expect(existsSync(`${site.dir}/calls`)).toBe(false);
    expect(await hook("pre-exec", jobUsing("matlab=1", { LSB_JOBID: "43" }))).toBe(1);
  });

  const listed = (JOBID, STAT, more = {}) => ({
    JOBID,
    JOBINDEX: "0",
    STAT,
    USER: username,
    FROM_HOST: "localhost",
    QUEUE: "closed",
    COMBINED_RESREQ: "select[type == local] rusage[matlab=1.00]",
    ...more,
  });
  const newAgent = () => {
    const settings = readSettings(`${site.dir}/hooks.json`);
    return new Agent(settings, new LsfCluster(settings));
  };
  const signals = () => calls().match(/^b(stop|resume).*/gm);

  it("has the agent free vanished jobs, but only when bjobs has answered, and report the usable seats", async () => {
    const element = jobUsing("matlab=1", { LSB_JOBID: "50", LSB_JOBINDEX: "2" });
    await hook("pre-exec", element);
    await hook("pre-exec", jobUsing("matlab=2"));
    const free = await site.occupy(1);
    const agent = newAgent();
    bjobsShows(listed("50", "SSUSP", { JOBINDEX: "2" }));
    await agent.round();
    standIn("bjobs", "exit 255");
    await expect(agent.round()).rejects.toThrow("bjobs");
    expect(await site.seatsInUse()).toBe(4);
    bjobsShows(listed("50", "SSUSP", { JOBINDEX: "2" }));
    await agent.round();
    expect(await site.seatsInUse()).toBe(2);
    standIn("sleep", "kill $PPID");
    const env = { LSF_RESOURCES: "matlab", PATH: `${site.dir}/bin:/usr/bin:/bin` };
    expect((await run(`${site.dir}/elim.usher`, [], { env })).stdout).toBe(
      "4 matlab 3 ansys 2 nuke 2 retired 1000000\n",
    );
    await free();
    await hook("post-exec", element);
  });

  it("has the agent stop the jobs that a rule keeps back, and resume its own alone, also after a restart", async () => {
    const usersOwn = listed("60", "PSUSP", { QUEUE: "normal" });
    bjobsShows(
      usersOwn,
      ...["61", "62", "63"].map((id) => listed(id, "PEND")),
      listed("64", "PEND", { QUEUE: "normal" }),
    );
    await newAgent().round();
    expect(calls()).toMatch(/bpost -d Usher: .*Not \$\(here\).* 61\n/);
    bjobsShows(usersOwn, listed("61", "PSUSP", { QUEUE: "normal" }), listed("62", "USUSP"), listed("63", "PSUSP"));
    await newAgent().round();
    expect((await runUsher(["agent", "undo", "--config", `${site.dir}/hooks.json`])).stdout).toContain("Let 1 job go");
    expect(signals()).toEqual(["bstop 61 62 63", "bresume 61 62", "bresume 63"]);
  });

  it("has the agent send its list again when Usher no longer has it", async () => {
    const agent = newAgent();
    bjobsShows(listed("65", "PEND"));
    await agent.round();
    await site.usher.call("POST", "/admissions/schedulers/lsf-main/round", { body: { version: "other", waiting: [] } });
    expect(await agent.round()).toBeUndefined();
    expect((await site.usher.call("GET", "/queue")).body.waiting).toMatchObject([{ job: { id: "65" } }]);
  });

  it("has the agent keep back a job that Usher cannot take, and go on with the others", async () => {
    bjobsShows(
      listed("70", "PEND", { QUEUE: "normal", PROJ_NAME: "p".repeat(2000) }),
      listed("71", "PEND", { QUEUE: "normal" }),
    );
    expect(await newAgent().round()).toBeUndefined();
    expect([signals(), calls()]).toEqual([["bstop 70"], expect.stringContaining("project: Too long")]);
  });

  it("has the doctor read LSF's configuration", async () => {
    const queue = (name, ...lines) => ["Begin Queue", `QUEUE_NAME = ${name}`, ...lines, "End Queue", ""].join("\n");
    const hooks = [
      `PRE_EXEC = /site/pre && \\\n ${site.dir}/lsf-pre-exec`,
      `JOB_STARTER = . ${site.dir}/lsf-variables;`,
      `POST_EXEC = ${site.dir}/lsf-post-exec`,
    ];
    writeFileSync(
      `${site.dir}/lsbatch/main/configdir/lsb.queues`,
      queue("normal", ...hooks) + queue("short", hooks[0]),
    );
    writeFileSync(
      `${site.dir}/lsbatch/main/configdir/lsb.params`,
      "LOCAL_MAX_PREEXEC_RETRY=3\nRESOURCE_RESERVE_PER_TASK=Y\n",
    );
    writeFileSync(`${site.dir}/lsf.conf`, 'LSB_ESUB_METHOD="site usher"\n');
    writeFileSync(
      `${site.dir}/lsf.shared`,
      "Begin Resource\nRESOURCENAME TYPE INTERVAL\nmatlab Numeric 15 N\nnuke Numeric () N\nEnd Resource\n",
    );
    const { code, stdout } = await runUsher(["doctor", "--config", `${site.dir}/hooks.json`]);
    expect(code).toBe(1);
    for (const line of [
      "ok +Submissions are checked",
      "ok +Queue normal has the hooks",
      "problem +In queue short, add \\S+ to JOB_STARTER, \\S+ to POST_EXEC",
      "ok +matlab is a dynamic resource",
      "problem +Declare nuke",
      "problem +LSF reserves seats otherwise",
      "warning +lsb.params allows 3 failed",
    ]) {
      expect(stdout).toMatch(new RegExp(line));
    }
  });
});
