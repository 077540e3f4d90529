import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { printing, standIn } from "@usher/server/testing/fixtures.ts";
import { freePort } from "@usher/server/testing/scratch.ts";
import { describeWithProgram } from "@usher/server/testing/suites.ts";
import { it, vi } from "vitest";
import { runUsher } from "../../testing/usher-command.ts";
import { until } from "../testing/programs.ts";
import { JOB_USER, slurmInstalled } from "../testing/slurm-cluster.ts";
import { MATLAB, onSlurm, SHOW_VARIABLES, UNTIL_FINISHED } from "../testing/slurm-site.ts";

const WAIT = { kind: "Wait", params: { reason: "Not before tea" } };
const EVERY_MATLAB_JOB = [["feature", "eq", "MATLAB"]];

const lmstat = (...holders: [user: string, host: string, seats: number][]) =>
  printing(`License server status: 27000@lic01.example.com
lic01.example.com: license server UP (MASTER) v11.19.0
       MLM: UP v11.19.0
Users of MATLAB:  (Total of 4 licenses issued;  Total of ${holders.reduce((sum, [, , seats]) => sum + seats, 0)} licenses in use)
  "MATLAB" v1.0, vendor: MLM
${holders.map(([user, host, seats]) => `    ${user} ${host} /dev/tty (v1.0) (lic01/27000 ${seats}01), start Mon 1/4 9:00, ${seats} licenses`).join("\n")}`);

vi.setConfig({ testTimeout: 400_000 });

describeWithProgram("Slurm", slurmInstalled, "the agent on a real Slurm", () => {
  it.concurrent(
    "has every kind of job pend in Slurm's own order while others hold the seats",
    onSlurm(
      async ({ site, slurm, expect, completes, why, requeues }) => {
        const siteReservation = [
          "StartTime=now",
          "Duration=60",
          "Users=root",
          "Flags=LICENSE_ONLY",
          "Licenses=matlab:2",
        ];
        expect((await slurm.admin("scontrol", "create", "ReservationName=site", ...siteReservation)).status).toBe(0);
        const free = await site.occupy(4);
        slurm.startAgent(site.dir);
        const last = await slurm.submit("date +%s%N", "--nice=500", "-L", "matlab:4");
        const first = await slurm.submit("date +%s%N", "--no-requeue", "-L", "matlab:4");
        const interactive = slurm.user("srun", "-L", "matlab", "printenv", "MLM_LICENSE_FILE");
        await until(async () => (await slurm.show(undefined, "Reason")) === "Licenses\nLicenses\nLicenses");
        const place =
          /No seat is free. It is number 1 in line for MLM:MATLAB. MLM:MATLAB is held by other \(4 in jobs\)/;
        await until(async () => place.test(await why(first)));
        await free();
        await interactive;
        await slurm.admin("scontrol", "delete", "ReservationName=site");
        expect(BigInt(await completes(first))).toBeLessThan(BigInt(await completes(last)));
        expect([(await interactive).stdout, await requeues()]).toEqual(["27000@lic01.example.com\n", ""]);
      },
      { agent: false },
    ),
  );

  const lmutil = standIn(lmstat());
  it.concurrent(
    "sees desktops that came after the last poll, and counts once what a job checks out under its node's host name",
    onSlurm(
      async ({ site, slurm, expect, completes, why, requeues }) => {
        await until(() => lmutil.calls().length > 0);
        lmutil.does(lmstat(["dee", "pc7", 4]));
        // Polls keep to a tenth of the server's time, so the next may not be allowed at once.
        await sleep(15_000);
        const first = await slurm.submit(UNTIL_FINISHED, "-L", "matlab:3");
        await until(async () => (await why(first)).includes("held by dee (4 on pc7)"));
        lmutil.does(lmstat());
        await until(() => slurm.output(first));
        lmutil.does(lmstat([JOB_USER, hostname(), 3], ["dee", "pc7", 1]));
        const second = await slurm.submit("true", "-L", "matlab");
        await until(async () => (await why(second)).includes(`held by ${JOB_USER} (3 in jobs), dee (1 on pc7).`));
        expect(await site.seatsInUse()).toBe(4);
        lmutil.does(lmstat([JOB_USER, hostname(), 3]));
        await completes(second);
        expect(await requeues()).toBe("");

        lmutil.does("exit 1");
        const doctor = () => runUsher(["doctor", "--config", `${site.dir}/hooks.json`]);
        await until(async () =>
          /problem +lic01.example.com:27000 is down for MLM:MATLAB/.test((await doctor()).stdout),
        );
      },
      { serving: { lmutilPath: lmutil.path } },
    ),
  );

  it.concurrent(
    "starts no more than fit where two names lead to one pool, or two products to the same tokens",
    onSlurm(
      async ({ site, slurm, expect, says, completes, finish, requeues }) => {
        const ids = [];
        for (const licence of ["matlab:3", "cfd", "ml:3", "fea"])
          ids.push(await slurm.submit(UNTIL_FINISHED, "-L", licence));
        await until(() => slurm.output(ids[0]) && slurm.output(ids[1]));
        await says(ids[2], "in line for MLM:MATLAB");
        await says(ids[3], `acme:tokens is held by ${JOB_USER} (12 in jobs)`);
        await finish("all");
        for (const id of ids) await completes(id);
        expect([await requeues(), site.log()]).toEqual(["", expect.not.stringContaining("cannot start")]);
      },
      { licences: ["ml=MLM:MATLAB", "cfd=acme:cfd", "fea=acme:fea"] },
    ),
  );

  it.concurrent(
    "sets seats aside for an overdue job, which Slurm would let small ones overtake",
    onSlurm(
      async ({ slurm, expect, says, completes, finish, requeues }) => {
        const running = await slurm.submit(UNTIL_FINISHED, "-L", "matlab:2");
        await until(() => slurm.output(running));
        const large = await slurm.submit("date +%s%N", "-L", "matlab:3");
        await says(large, "cannot give 3 seats");
        const small = await slurm.submit("date +%s%N", "-L", "matlab:2");
        await says(small, "set aside");
        await finish(running);
        expect(BigInt(await completes(large))).toBeLessThan(BigInt(await completes(small)));
        expect(await requeues()).toBe("");
      },
      { serving: { overtakeMs: 1000 } },
    ),
  );

  it.concurrent(
    "with bf_licenses, has no nodes kept for a job whose seats others hold",
    onSlurm(
      async ({ site, slurm, expect, says, completes }) => {
        await site.occupy(4);
        const wholeCluster = ["--nodes=2", "--exclusive", "--time=60"];
        const licensed = await slurm.submit("true", ...wholeCluster, "-L", "matlab");
        await says(licensed, "usher{in line");
        await completes(await slurm.submit("true", ...wholeCluster));
        expect(await slurm.show(licensed, "State")).toBe("PENDING");
      },
      { settings: () => ["SchedulerParameters=bf_licenses,bf_interval=1"] },
    ),
  );

  it.concurrent(
    "keeps a burst within a user's cap, without a requeue",
    onSlurm(async ({ site, slurm, expect, says, finish, requeues }) => {
      await site.addRule("cap", EVERY_MATLAB_JOB, { kind: "Limit", params: { seats: 2, per: "user" } });
      const array = await slurm.submit(UNTIL_FINISHED, "--array=1-4", "-L", "matlab");
      const allocation = slurm.user("salloc", "-L", "matlab", "srun", "printenv", "MLM_LICENSE_FILE");
      const states = async () => (await slurm.show(array, "State")).split("\n").sort().join();
      await until(() => slurm.output(`${array}_1`) && slurm.output(`${array}_2`));
      await says(`${array}_4`, "cap");
      expect([await states(), await site.seatsInUse()]).toEqual(["PENDING,PENDING,RUNNING,RUNNING", 2]);
      await slurm.user("scancel", `${array}_1`);
      await until(() => slurm.output(`${array}_3`));
      expect(await states()).toBe("CANCELLED,PENDING,RUNNING,RUNNING");
      await finish("all");
      expect([(await allocation).stdout, await requeues()]).toEqual(["27000@lic01.example.com\n", ""]);
    }),
  );

  it.concurrent(
    "leaves alone a user's hold, begin time and dependency, and jobs that it does not manage",
    onSlurm(async ({ site, slurm, expect, says, completes, why, requeues }) => {
      await site.addRule("tea", EVERY_MATLAB_JOB, WAIT);
      const held = await slurm.submit("true", "-L", "matlab");
      const moved = await slurm.submit("true", "-L", "matlab");
      const later = await slurm.submit("true", "--begin=2099-01-01", "-L", "matlab");
      const plain = await slurm.submit("true", "-L", "matlab");
      const dependent = await slurm.submit("true", `--dependency=afterok:${held}`, "-L", "matlab");
      const unmanaged = await slurm.submit("true", "-L", "scratch");
      await says(held, "Not before tea");
      await says(moved, "Not before tea");
      expect(await why(held)).toMatch(/^\d+: [^@]*Not before tea[^@]*\n$/);
      await slurm.user("scontrol", "hold", held);
      await slurm.user("scontrol", "update", `JobId=${moved}`, "StartTime=2099-01-01");
      await completes(unmanaged);
      expect(await slurm.show(unmanaged, "admin_comment")).toBe("(null)");

      await site.deleteRule("tea");
      await completes(plain);
      expect(await why(moved)).toContain("It waits for Slurm");
      expect(await slurm.show(held, "Reason")).toBe("JobHeldUser");
      for (const id of [moved, later]) expect(await slurm.show(id, "StartTime")).toBe("2099-01-01T00:00:00");
      // With seats to spare, the next job of a chain is left to Slurm, and so starts with no round in between.
      await until(async () => !(await slurm.show(dependent, "admin_comment")).includes("usher"));
      await slurm.user("scontrol", "release", held);
      await completes(dependent);
      expect(await requeues()).toBe("");
    }),
  );

  it.concurrent(
    "goes on after the agent is killed, its reservation lapses and the controller restarts, and can be undone",
    onSlurm(async ({ site, slurm, expect, says, completes, finish, requeues }) => {
      const running = await slurm.submit(UNTIL_FINISHED, "-L", "matlab:4");
      await until(() => slurm.output(running));
      await site.addRule("tea", EVERY_MATLAB_JOB, WAIT);
      const waiting = await slurm.submit(SHOW_VARIABLES, "-L", "matlab");
      await says(waiting, "Not before tea");
      await slurm.kill("agent", "SIGKILL");
      await slurm.admin("scontrol", "update", "ReservationName=usher", "EndTime=now+2");
      await until(async () => !(await slurm.admin("scontrol", "show", "reservations")).stdout.includes("State=ACTIVE"));
      await slurm.kill("slurmctld");
      slurm.startAgent(site.dir);
      slurm.startController();
      await site.deleteRule("tea");
      await until(async () => (await slurm.show(waiting, "Reason")) === "Licenses");
      expect(await site.seatsInUse()).toBe(4);
      await finish(running);
      expect([await completes(waiting), await requeues()]).toEqual([MATLAB, ""]);

      await site.addRule("tea", EVERY_MATLAB_JOB, WAIT);
      const kept = await slurm.submit("true", "-L", "matlab");
      const held = await slurm.submit("true", "-H", "-L", "matlab");
      await says(kept, "Not before tea");
      await slurm.kill("agent", "SIGKILL");
      await site.deleteRule("tea");
      expect((await runUsher(["agent", "undo", "--config", `${site.dir}/hooks.json`])).stdout).toContain(
        "Let 2 jobs go",
      );
      await completes(kept);
      expect([await slurm.show(held, "Reason"), await slurm.show(held, "admin_comment")]).toEqual([
        "JobHeldUser",
        expect.not.stringContaining("usher"),
      ]);
      expect((await slurm.admin("scontrol", "show", "reservations")).stdout).toContain("No reservations");
    }),
  );

  it.concurrent(
    "goes on after Usher was away, freeing the seats of a job that ended meanwhile and no others",
    onSlurm(async ({ site, slurm, expect, says, completes, finish, requeues }) => {
      const [stays, ends] = [
        await slurm.submit(UNTIL_FINISHED, "-L", "matlab:2"),
        await slurm.submit(UNTIL_FINISHED, "-L", "matlab:2"),
      ];
      await until(() => slurm.output(stays) && slurm.output(ends));
      const [next, last] = [
        await slurm.submit(UNTIL_FINISHED, "-L", "matlab:2"),
        await slurm.submit("true", "-L", "matlab:2"),
      ];
      await site.usher.close();
      await says(last, "cannot be reached");
      await finish(ends);
      await completes(ends);
      await site.usher.restart();
      await until(() => slurm.output(next));
      expect([await site.seatsInUse(), await slurm.show(last, "State")]).toEqual([4, "PENDING"]);
      await finish("all");
      await completes(last);
      expect(await requeues()).toBe("");
    }),
  );

  it.concurrent(
    "without Usher, keeps licensed jobs pending and lets others run, or starts them if the site says so",
    onSlurm(
      async ({ site, slurm, expect, says, completes, requeues }) => {
        const url = `http://127.0.0.1:${await freePort()}`;
        site.configure({ url });
        slurm.startAgent(site.dir);
        const licensed = await slurm.submit(`echo ran; ${SHOW_VARIABLES}`, "-L", "matlab");
        expect(await completes(await slurm.submit("echo ran", "-L", "scratch"))).toBe("ran\n");
        await says(licensed, "cannot be reached");
        await slurm.kill("agent");
        site.configure({ url, whenUnreachable: "start" });
        slurm.startAgent(site.dir);
        expect([await completes(licensed), await requeues()]).toEqual(["ran\n", ""]);
        expect(site.log()).toMatch(new RegExp(`passes unchecked[^]*Job ${licensed} starts unchecked`));
      },
      { agent: false },
    ),
  );
});
