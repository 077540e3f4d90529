import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { describeWithProgram } from "@usher/server/testing/suites.ts";
import { it, vi } from "vitest";
import { runUsher } from "../../testing/usher-command.ts";
import { deny } from "../testing/hook-site.ts";
import { run, until } from "../testing/programs.ts";
import { hookSettings, JOB_USER, slurmInstalled } from "../testing/slurm-cluster.ts";
import { MATLAB, onSlurm, SHOW_VARIABLES, UNTIL_FINISHED } from "../testing/slurm-site.ts";

const AWKWARD_REASON = "It's 100%s $(closed) usher{export X=1}";

vi.setConfig({ testTimeout: 400_000 });

describeWithProgram("Slurm", slurmInstalled, "the hooks on a real Slurm", () => {
  it.concurrent(
    "gives a heterogeneous job's script the variables of all its components",
    onSlurm(
      async ({ slurm, expect }) => {
        const submit = async (...components) =>
          (await slurm.user("sbatch", "--parsable", "--wrap", SHOW_VARIABLES, ...components)).stdout.trim();
        const id = await submit("-L", "matlab", ":", "-L", "nuke");
        const ledUnlicensed = await submit("-n1", ":", "-L", "matlab");
        await slurm.reaches(ledUnlicensed, "COMPLETED");
        expect(slurm.output(ledUnlicensed)).toBe(MATLAB);
        await slurm.reaches(id, "COMPLETED");
        expect(slurm.output(id).split("\n").sort()).toEqual([
          "",
          MATLAB.trim(),
          "foundry_LICENSE=27000@rlm01.example.com",
        ]);
        expect(await slurm.show(id, "admin_comment")).toBe(
          `usher{export ${MATLAB.trim()}}\nusher{export foundry_LICENSE=27000@rlm01.example.com}`,
        );
      },
      // Only backfill starts such a job.
      { settings: () => ["SchedulerParameters=bf_interval=1"] },
    ),
  );

  it.concurrent(
    "gives a job and its steps each vendor's variable and nothing of the token, and frees its seats however it ends",
    onSlurm(async ({ site, slurm, expect, completes, hurry }) => {
      site.configure({ variables: { foundry: "NUKE_PATH_LICENSE" } });
      const script = `${SHOW_VARIABLES}; srun printenv MLM_LICENSE_FILE; env | grep -c scheduler-token; true`;
      const id = await slurm.submit(script, "-L", "matlab:2,ansys,nuke:1,scratch:5");
      expect((await completes(id)).split("\n")).toEqual([
        "ANSYSLMD_LICENSE_FILE=27000@lic01.example.com,27000@lic02.example.com,27000@lic03.example.com",
        MATLAB.trim(),
        "NUKE_PATH_LICENSE=27000@rlm01.example.com",
        "27000@lic01.example.com",
        "0",
        "",
      ]);
      await slurm.reaches(await slurm.submit("exit 3", "-L", "matlab:4"), "FAILED");

      const again = await slurm.submit('echo "run $SLURM_RESTART_COUNT"; sleep 300', "-L", "matlab:3");
      await until(() => slurm.output(again));
      expect(await site.seatsInUse()).toBe(3);
      await slurm.admin("scontrol", "requeue", again);
      await until(async () => (await site.seatsInUse()) === 0);
      await hurry(again);
      await until(() => slurm.output(again).includes("run 1"));
      expect(await site.seatsInUse()).toBe(3);
      await slurm.user("scancel", again);
      await until(async () => (await site.seatsInUse()) === 0);
    }),
  );

  it.concurrent(
    "asks the controller nothing for a batch job without licences, which cannot gain one later",
    onSlurm(
      async ({ site, slurm, expect, completes }) => {
        const file = `${site.dir}/slurm-task-prolog`;
        writeFileSync(file, readFileSync(file, "utf8").replace("/usr/bin/squeue", "/bin/false"));
        expect(await completes(await slurm.submit("srun env | grep -c USHER_NO; true"))).toBe("0\n");
        const held = await slurm.submit("true", "-H");
        expect((await slurm.user("scontrol", "update", `JobId=${held}`, "Licenses=matlab")).status).toBe(1);
      },
      { agent: false },
    ),
  );

  it.concurrent(
    "tells a denied job why, with the same facts at submission and while it waits",
    onSlurm(async ({ site, slurm, expect, says }) => {
      await site.addRule("closed", [["queue", "eq", "closed"]], deny(AWKWARD_REASON));
      expect(await slurm.sbatch("true", "-L", "matlab", "-p", "closed")).toMatchObject({
        status: 1,
        stderr: expect.stringContaining(AWKWARD_REASON),
      });
      expect((await slurm.sbatch("true", "-H", "-L", "matlab", "-p", "closed,batch")).status).toBe(0);

      const account = `a|'; touch ${site.dir}/made; '$(touch ${site.dir}/made)`.toLowerCase();
      const id = await slurm.submit("true", "-H", "-L", "matlab", "-A", account);
      const facts = [
        ["user", "eq", JOB_USER],
        ["userGroups", "containsAny", [(await run("id", ["-gn", JOB_USER])).stdout.trim()]],
        ["queue", "eq", "batch"],
        ["project", "eq", account],
        ["clientHost", "in", [hostname().split(".")[0], "localhost"]],
        ["clientHost", "inNetwork", "0.0.0.0/0"],
      ];
      await site.addRule("facts", facts, deny("All the facts match"));
      expect((await slurm.sbatch("true", "-L", "matlab", "-A", account)).stderr).toContain("All the facts match");
      await slurm.user("scontrol", "release", id);
      await says(id, "All the facts match");
      expect(existsSync(`${site.dir}/made`)).toBe(false);
    }),
  );

  it.concurrent(
    "with no agent, settles ended jobs and gives no seat twice, and sends a --no-requeue job back unharmed",
    onSlurm(
      async ({ site, slurm, expect, completes, says, hurry, why, requeues }) => {
        const first = await slurm.submit("true", "-L", "matlab:4");
        await hurry(first);
        await completes(first);
        const second = await slurm.submit(UNTIL_FINISHED, "-L", "matlab:4");
        await hurry(second);
        await until(() => slurm.output(second));
        expect([await requeues(), site.log()]).toEqual(["", ""]);
        const lateNote = await slurm.admin("scontrol", "update", `JobId=${second}`, "AdminComment=usher{in line: 1}");
        expect([lateNote.status, await slurm.show(second, "admin_comment")]).toEqual([
          1,
          `usher{export ${MATLAB.trim()}}`,
        ]);

        const third = await slurm.submit(SHOW_VARIABLES, "--no-requeue", "-L", "ansys,matlab");
        await hurry(third);
        await says(third, "usher{refused: ");
        await until(async () => (await why(third)).includes("Sent back at its start."));
        expect(site.log().match(/Job \d+ cannot start/g)).toEqual([`Job ${third} cannot start`]);
        expect([await site.seatsInUse(), await site.seatsInUse("ansys"), slurm.output(third)]).toEqual([4, 0, ""]);
        await slurm.user("scancel", second);
        await slurm.reaches(second, "CANCELLED");
        await hurry(third);
        expect(await completes(third)).toContain(MATLAB);
        expect(await slurm.show(third, "Requeue")).toBe("0");
      },
      { agent: false },
    ),
  );

  it.concurrent(
    "joins a site's own hooks, also when it is set up twice, and the doctor says what is left to do",
    onSlurm(
      async ({ site, slurm, expect, completes }) => {
        const config = `${site.dir}/hooks.json`;
        const doctor = () => runUsher(["doctor", "--config", config]);
        const before = await doctor();
        expect(before.code).toBe(1);
        for (const line of [
          `problem +Set PrologSlurmctld=${site.dir}/slurm-prolog`,
          "problem +End .*job_submit.lua with: dofile",
          "problem +The agent has never been heard",
          "problem .*(runs the agent as slurm, who does not exist|The agent, as slurm, cannot keep a job back)",
          "problem +retired stands for old:gone, which Usher does not have",
          "problem +Slurm has no licence retired",
          "warning +Add ACCRUE_ALWAYS",
        ]) {
          expect(before.stdout).toMatch(new RegExp(line));
        }

        const flags = ["--dir", site.dir, "--url", site.usher.url, "--log-file", `${site.dir}/hooks.log`];
        const install = () =>
          runUsher(["hook-config", "slurm", "--write", ...flags, "--licence", "matlab=MLM:MATLAB"], slurm.env);
        expect((await install()).stdout).toContain("Your functions then run first");
        expect(JSON.parse(readFileSync(config, "utf8")).cluster).toBe("test");
        const kept = readFileSync(slurm.env.SLURM_CONF, "utf8").replace(
          /^(PrologSlurmctld|TaskProlog|JobSubmit).*/gm,
          "",
        );
        const added = [
          ...hookSettings(site.dir, slurm.etc),

          "PriorityFlags=ACCRUE_ALWAYS",
        ];
        writeFileSync(slurm.env.SLURM_CONF, `${kept}${added.join("\n")}\n`);
        await slurm.kill("slurmctld");
        slurm.startController();
        await until(async () => (await slurm.admin("scontrol", "reconfigure")).status === 0);
        await install();
        slurm.startAgent(site.dir);

        const id = await slurm.submit(SHOW_VARIABLES, "-L", "matlab");
        expect(await completes(id)).toBe(`${MATLAB}SITE_LICENSE=theirs\n`);
        expect(await slurm.show(id, "admin_comment")).toBe(`the site's note usher{export ${MATLAB.trim()}}`);
        expect(readFileSync(`${site.dir}/etc/prolog-ran`, "utf8")).toBe(`${id}\n`);
        expect((await slurm.sbatch("true", "-J", "unwanted", "-L", "matlab")).status).toBe(1);
        await site.addRule("closed", [["queue", "eq", "closed"]], deny("Closed"));
        expect((await slurm.sbatch("true", "-J", "per-task", "-p", "closed")).stderr).toContain("Closed");
        const after = await doctor();
        expect(after).toMatchObject({ code: 0, stdout: expect.stringContaining("can reserve licences") });
        expect(after.stdout.match(/^warning.*/gm)).toEqual([expect.stringContaining("is not polled for MLM:MATLAB")]);
        const left = [await slurm.admin("squeue", "-h"), await slurm.admin("scontrol", "show", "reservations")];
        expect(left.map(({ stdout }) => stdout).join()).not.toContain("usher-d");
      },
      { agent: false, hooks: false, settings: ({ dir }) => writeSiteHooks(`${dir}/etc`) },
    ),
  );
});

function writeSiteHooks(etc) {
  const scripts = { prolog: `echo $SLURM_JOB_ID >>${etc}/prolog-ran`, task: "echo export SITE_LICENSE=theirs" };
  for (const [name, body] of Object.entries(scripts)) {
    writeFileSync(`${etc}/${name}`, `#!/bin/sh\n${body}\n`);
    chmodSync(`${etc}/${name}`, 0o755);
  }
  writeFileSync(
    `${etc}/job_submit.lua`,
    `function slurm_job_submit(job)
  job.admin_comment = "the site's note"
  -- What 23.02 passes for --tres-per-task.
  if job.name == "per-task" then job.tres_per_task = "cpu=1,license/matlab=2" end
  return job.name == "unwanted" and slurm.ERROR or slurm.SUCCESS
end
function slurm_job_modify() return slurm.ERROR end
`,
  );
  return [
    "JobSubmitPlugins=lua",
    `PrologSlurmctld=${etc}/prolog`,
    `TaskProlog=${etc}/task`,
    "PriorityType=priority/multifactor",
    "PriorityWeightAge=1000",
  ];
}
