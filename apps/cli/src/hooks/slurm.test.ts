import { existsSync } from "node:fs";
import { hostname } from "node:os";
import { freePort } from "@usher/server/testing/scratch.ts";
import { describeWithProgram } from "@usher/server/testing/suites.ts";
import { afterEach, beforeAll, expect, it } from "vitest";
import { runUsher } from "../testing/usher-command.ts";
import { deny, type HookSite, run, startHookSite } from "./testing/hook-site.ts";
import { JOB_USER, type SlurmCluster, slurmInstalled, startSlurm } from "./testing/slurm-cluster.ts";

const MATLAB = "MLM_LICENSE_FILE=27000@lic01.example.com\n";
const SHOW_VARIABLES = "env | grep _LICENSE | sort";
const AWKWARD_REASON = "It's 100%s $(closed) usher{export X=1}";

describeWithProgram("Slurm", slurmInstalled, "the hooks on a real Slurm", () => {
  let site: HookSite;
  let cluster: SlurmCluster;

  beforeAll(async () => {
    site = await startHookSite("slurm", (dir) => ({ flags: [], env: { SLURM_CONF: `${dir}/slurm.conf` } }));
    cluster = await startSlurm(site.dir);
    await site.addRule("closed", [["queue", "eq", "closed"]], deny(AWKWARD_REASON));
  });

  afterEach(async () => {
    site.configure();
    await cluster.cancelAll();
    await expect.poll(() => site.seatsInUse()).toBe(0);
  });

  async function waits(id, reason) {
    await cluster.until(async () => (await cluster.show(id, "admin_comment")).includes(reason));
    await cluster.reaches(id, "PENDING");
    expect(cluster.output(id)).toBe("");
  }

  async function completes(id) {
    await cluster.reaches(id, "COMPLETED");
    return cluster.output(id);
  }

  it("takes the cluster's name from Slurm", async () => {
    const { stdout } = await runUsher(["hook-config", "slurm", "--licence", "a=b:c"], {
      SLURM_CONF: `${site.dir}/slurm.conf`,
    });
    expect(stdout).toContain('"cluster": "test"');
  });

  it("gives a job and its steps each vendor's variable, and nothing of the token", async () => {
    const id = await cluster.submit(
      `${SHOW_VARIABLES}; srun printenv MLM_LICENSE_FILE; env | grep -c scheduler-token; true`,
      "-L",
      "matlab:2,ansys,nuke:1,scratch:5",
    );
    expect((await completes(id)).split("\n").sort()).toEqual(
      [
        "",
        "0",
        "27000@lic01.example.com",
        "ANSYSLMD_LICENSE_FILE=27000@lic01.example.com,27000@lic02.example.com,27000@lic03.example.com",
        MATLAB.trim(),
        "foundry_LICENSE=27000@rlm01.example.com",
      ].sort(),
    );
    expect(await cluster.show(id, "UserName")).toBe(JOB_USER);
  });

  it("holds the seats while a job runs, and frees them when it is cancelled or fails", async () => {
    const id = await cluster.submit("echo up; sleep 300", "-L", "matlab:3");
    await cluster.until(() => cluster.output(id));
    expect(await site.seatsInUse()).toBe(3);
    await cluster.slurm("scancel", id);
    await expect.poll(() => site.seatsInUse()).toBe(0);
    await cluster.reaches(await cluster.submit("exit 3", "-L", "matlab:4"), "FAILED");
  });

  it("tells a denied job why at submission, unless another of its partitions would do", async () => {
    const refused = await cluster.sbatch("true", "-L", "matlab", "-p", "closed");
    expect(refused.status).toBe(1);
    expect(refused.stderr).toContain(AWKWARD_REASON);
    expect((await cluster.sbatch("true", "-H", "-L", "matlab", "-p", "closed,batch")).status).toBe(0);
  });

  it("gives the rules the same facts at submission and at the start", async () => {
    const group = (await run("id", ["-gn", JOB_USER])).stdout.trim();
    const facts = [
      ["user", "eq", JOB_USER],
      ["userGroups", "containsAny", [group]],
      ["queue", "eq", "batch"],
      ["project", "eq", "apollo"],
      ["clientHost", "in", [hostname().split(".")[0], "localhost"]],
      ["clientHost", "inNetwork", "0.0.0.0/0"],
    ];
    const id = await cluster.submit("true", "-H", "-L", "matlab", "-A", "apollo");
    await site.addRule("facts", facts, deny("All the facts match"));
    expect((await cluster.sbatch("true", "-L", "matlab", "-A", "apollo")).stderr).toContain("All the facts match");
    await cluster.slurm("scontrol", "release", id);
    await waits(id, "All the facts match");
  });

  it("keeps a user's text out of the shell", async () => {
    const account = `a'; touch ${site.dir}/made; '$(touch ${site.dir}/made)`.toLowerCase();
    await site.addRule("awkward", [["project", "eq", account]], deny("Arrived whole"));
    expect((await cluster.sbatch("true", "-L", "matlab", "-A", account)).stderr).toContain("Arrived whole");
    expect(existsSync(`${site.dir}/made`)).toBe(false);
  });

  it("holds a job that is denied at the start, with the reason, and runs it once it is put right", async () => {
    const id = await cluster.submit(SHOW_VARIABLES, "-H", "-p", "closed");
    await cluster.slurm("scontrol", "update", `JobId=${id}`, "Licenses=matlab:1", "AdminComment=the site's note");
    await cluster.slurm("scontrol", "release", id);
    await waits(id, "the site's note usher{denied: ");
    await cluster.hurry(id);
    expect(await cluster.show(id, "PriorityLong")).toBe("0");
    await cluster.slurm("scontrol", "update", `JobId=${id}`, "Partition=batch");
    await cluster.slurm("scontrol", "release", id);
    expect(await completes(id)).toBe(MATLAB);
    expect(await cluster.show(id, "admin_comment")).toBe(`the site's note usher{export ${MATLAB.trim()}}`);
  });

  it("makes a job wait, holding nothing, while one of its licences has no seat", async () => {
    const free = await site.occupy(4);
    const id = await cluster.submit("printenv MLM_LICENSE_FILE", "-L", "ansys,matlab");
    await waits(id, "usher{waiting: ");
    expect(await site.seatsInUse("ansys")).toBe(0);
    await free();
    await cluster.hurry(id);
    expect(await completes(id)).toBe("27000@lic01.example.com\n");
  });

  it("lets srun and a --no-requeue job wait too, where a failed prolog would cancel them", async () => {
    const free = await site.occupy(4);
    const id = await cluster.submit(SHOW_VARIABLES, "--no-requeue", "-L", "matlab");
    const interactive = cluster.srun("-L", "matlab", "printenv", "MLM_LICENSE_FILE");
    for (const each of [id, `${Number(id) + 1}`]) {
      await cluster.until(async () => (await cluster.show(each, "admin_comment")).includes("waiting"));
    }
    await free();
    expect(await completes(id)).toBe(MATLAB);
    expect((await interactive).stdout).toBe("27000@lic01.example.com\n");
  });

  it("books a requeued job's seats once", async () => {
    const id = await cluster.submit('echo "run $SLURM_RESTART_COUNT"; sleep 300', "-L", "matlab:4");
    await cluster.until(() => cluster.output(id));
    await cluster.slurm("scontrol", "requeue", id);
    await cluster.reaches(id, "PENDING");
    expect(await site.seatsInUse()).toBe(0);
    await cluster.hurry(id);
    await cluster.until(() => cluster.output(id).includes("run 1"));
    expect(await site.seatsInUse()).toBe(4);
  });

  it("decides each task of an array apart", async () => {
    const id = await cluster.submit(`${SHOW_VARIABLES}; sleep 300`, "--array=0-1", "-L", "matlab:3");
    const notes = async () => (await cluster.show(id, "admin_comment")).match(/export|waiting/g)?.sort();
    await expect.poll(notes).toEqual(["export", "waiting"]);
    await expect.poll(() => cluster.output(`${id}_0`) + cluster.output(`${id}_1`)).toBe(MATLAB);
  });

  it("frees the seats of a job that vanished, and never those of one that runs", async () => {
    const id = await cluster.submit("echo up; sleep 300", "-L", "matlab");
    await cluster.until(() => cluster.output(id));
    const requests = [{ vendor: "MLM", feature: "MATLAB", user: "ana", clientHost: "login1", seats: 2 }];
    await site.usher.call("POST", "/admissions/batch", {
      body: { requests, job: { scheduler: "slurm-main", id: "999" } },
    });
    site.letPass(600_000);

    site.configure({ binDir: site.dir });
    expect((await run(`${site.dir}/slurm-reconcile`)).status).toBe(1);
    expect(await site.seatsInUse()).toBe(3);
    site.configure();
    expect((await run(`${site.dir}/slurm-reconcile`)).status).toBe(0);
    expect(await site.seatsInUse()).toBe(1);
  });

  // Last, because a failed check pauses the checks at submission.
  it("without Usher, passes submissions and unmanaged jobs, and makes licensed jobs wait unless the site says start", async () => {
    const url = `http://127.0.0.1:${await freePort()}`;
    site.configure({ url });
    const licensed = await cluster.submit(`echo ran; ${SHOW_VARIABLES}`, "-L", "matlab");
    for (const args of [[], ["-L", "scratch"]]) {
      const id = await cluster.submit(`echo ran; ${SHOW_VARIABLES}`, ...args);
      expect([await completes(id), await cluster.show(id, "admin_comment")]).toEqual(["ran\n", "(null)"]);
    }
    await waits(licensed, "cannot be reached");
    site.configure({ url, whenUnreachable: "start" });
    await cluster.hurry(licensed);
    expect(await completes(licensed)).toBe("ran\n");
    expect(site.log()).toMatch(
      new RegExp(`passes unchecked[^]*Job ${licensed} waits[^]*Job ${licensed} starts unchecked`),
    );
  });
});
