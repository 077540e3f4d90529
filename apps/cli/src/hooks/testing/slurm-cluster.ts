import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname, userInfo } from "node:os";
import { atEnd, freePort } from "@usher/server/testing/scratch.ts";
import { vi } from "vitest";
import { run } from "./hook-site.ts";

export const slurmInstalled = ["sbin/slurmctld", "sbin/slurmd", "sbin/munged", "bin/sbatch"].every((path) =>
  existsSync(`/usr/${path}`),
);

/** Root can run the jobs as another account, which cannot read the token. */
export const JOB_USER = userInfo().uid === 0 ? "nobody" : userInfo().username;

async function slurmConf(dir) {
  const host = hostname().split(".")[0];
  const { username } = userInfo();
  return `ClusterName=test
SlurmctldHost=${host}(127.0.0.1)
SlurmctldPort=${await freePort()}
SlurmdPort=${await freePort()}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=${username}
SlurmdUser=${username}
AuthInfo=socket=${dir}/munge.socket
StateSaveLocation=${dir}/state
SlurmdSpoolDir=${dir}/spool
SlurmctldPidFile=${dir}/slurmctld.pid
SlurmdPidFile=${dir}/slurmd.pid
SlurmctldLogFile=${dir}/slurmctld.log
SlurmdLogFile=${dir}/slurmd.log
MessageTimeout=60
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
Licenses=matlab:100,ansys:100,nuke:100,scratch:100
JobSubmitPlugins=lua
PrologSlurmctld=${dir}/slurm-prolog
TaskProlog=${dir}/slurm-task-prolog
EpilogSlurmctld=${dir}/slurm-epilog
NodeName=n1 NodeHostname=${host} NodeAddr=127.0.0.1 CPUs=16
PartitionName=batch Nodes=n1 Default=YES
PartitionName=closed Nodes=n1
`;
}

/** One node on loopback, with its own munge, in the directory that holds the installed hooks. */
export async function startSlurm(dir) {
  const env = { SLURM_CONF: `${dir}/slurm.conf`, PATH: "/usr/bin:/bin" };
  const work = `${dir}/work`;
  for (const path of [work, `${dir}/state`, `${dir}/spool`]) mkdirSync(path);
  chmodSync(work, 0o777);
  writeFileSync(`${dir}/munge.key`, randomBytes(128), { mode: 0o600 });
  writeFileSync(env.SLURM_CONF, await slurmConf(dir));

  function daemon(name, ...args) {
    const child = spawn(`/usr/sbin/${name}`, args, { env, stdio: "ignore" });
    const exited = once(child, "exit");
    atEnd(() => child.kill() && exited);
  }
  const slurm = (name, ...args) => run(`/usr/bin/${name}`, args, { env, cwd: work });
  const until = (check) => vi.waitUntil(check, { timeout: 90_000, interval: 250 });
  const show = async (id, field) =>
    (await slurm("squeue", "-h", "-t", "all", "-j", id, "-O", `${field}:`)).stdout.trim();
  const owner = JOB_USER === "nobody" ? { uid: 65534, gid: 65534 } : {};
  const asJobUser = (name, ...args) => run(`/usr/bin/${name}`, args, { env, cwd: work, ...owner });

  const files = ["key-file=munge.key", "socket=munge.socket", "pid-file=munge.pid", "seed-file=munge.seed"];
  daemon("munged", "--foreground", "--force", ...files.map((option) => `--${option.replace("=", `=${dir}/`)}`));
  await until(() => existsSync(`${dir}/munge.socket`));
  daemon("slurmctld", "-D", "-c");
  daemon("slurmd", "-D", "-N", "n1");
  await until(async () => (await slurm("sinfo", "-h", "-p", "batch", "-o", "%T")).stdout.trim() === "idle");

  async function cancelAll() {
    await slurm("scancel", `--user=${JOB_USER}`);
    await until(async () => (await slurm("squeue", "-h")).stdout === "");
  }
  atEnd(cancelAll);

  const sbatch = (script, ...args) => asJobUser("sbatch", "--parsable", ...args, "--wrap", script);
  return {
    slurm,
    show,
    until,
    cancelAll,
    sbatch,
    srun: (...args) => asJobUser("srun", ...args),
    async submit(script, ...args) {
      const { status, stdout, stderr } = await sbatch(script, ...args);
      if (status !== 0) throw new Error(stderr);
      return stdout.trim();
    },
    reaches: (id, state) => until(async () => (await show(id, "State")) === state),
    /** Slurm would leave a requeued job for two minutes. */
    hurry: (id) => slurm("scontrol", "update", `JobId=${id}`, "StartTime=now"),
    output: (id) => (existsSync(`${work}/slurm-${id}.out`) ? readFileSync(`${work}/slurm-${id}.out`, "utf8") : ""),
  };
}

export type SlurmCluster = Awaited<ReturnType<typeof startSlurm>>;
