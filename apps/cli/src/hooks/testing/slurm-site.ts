import { mkdirSync, writeFileSync } from "node:fs";
import { type HookSite, startHookSite } from "./hook-site.ts";
import { until } from "./programs.ts";
import { hookSettings, TestCluster } from "./slurm-cluster.ts";

const LICENCE_COUNTS = "Licenses=matlab:100,ansys:100,nuke:100,scratch:100,ml:100,cfd:100,fea:100";
export const MATLAB = "MLM_LICENSE_FILE=27000@lic01.example.com\n";
export const SHOW_VARIABLES = "env | grep _LICENSE | sort";
/** A job that runs until `finish` is called with its id. */
export const UNTIL_FINISHED = "echo up; until [ -e done-$SLURM_JOB_ID ] || [ -e done-all ]; do sleep 0.3; done";

/** A test with an Usher, a Slurm and an agent of its own, so that the tests can wait side by side. */
export function onSlurm(
  test,
  { agent = true, hooks = true, settings = (_site: HookSite) => [] as string[], ...siteOptions } = {},
) {
  return async ({ expect }) => {
    const site = await startHookSite(
      "slurm",
      (dir) => {
        // Slurm's commands wait for a configuration file that is missing, but give up at once on an empty one.
        mkdirSync(`${dir}/etc`);
        writeFileSync(`${dir}/etc/slurm.conf`, "");
        return { flags: [], env: { SLURM_CONF: `${dir}/etc/slurm.conf` } };
      },
      siteOptions,
    );
    const slurm = new TestCluster(`${site.dir}/etc`);
    const says = (id, text) => until(async () => (await slurm.show(id, "admin_comment")).includes(text));
    const helpers = {
      says,
      async completes(id) {
        await slurm.reaches(id, "COMPLETED");
        return slurm.output(id);
      },
      finish: (id) => slurm.user("touch", `done-${id}`),
      why: async (id) => (await slurm.user(`${site.dir}/usher-why`, id)).stdout,
      /** Slurm would leave a requeued job for two minutes. */
      async hurry(id) {
        await slurm.reaches(id, "PENDING");
        await slurm.admin("scontrol", "update", `JobId=${id}`, "StartTime=now");
      },
      requeues: async () => (await slurm.show(undefined, "RestartCnt")).replace(/[0\n]/g, ""),
    };
    try {
      await slurm.start([LICENCE_COUNTS, ...(hooks ? hookSettings(site.dir, slurm.etc) : []), ...settings(site)]);
      if (agent) slurm.startAgent(site.dir);
      await test({ site, slurm, expect, ...helpers });
    } catch (error) {
      const jobs = await slurm.admin("squeue", "-t", "all", "-O", "JobArrayID,State,Reason,RestartCnt,admin_comment:");
      console.error(`${jobs.stdout}\n${site.log()}`);
      throw error;
    } finally {
      await slurm.stop();
    }
  };
}
