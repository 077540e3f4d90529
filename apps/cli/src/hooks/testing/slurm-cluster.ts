import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname, userInfo } from "node:os";
import { atEnd, freePort } from "@usher/server/testing/scratch.ts";
import { USHER_BIN } from "../../testing/usher-command.ts";
import { type Ran, run, until } from "./programs.ts";

export const slurmInstalled = ["sbin/slurmctld", "sbin/slurmd", "sbin/munged", "bin/sbatch"].every((path) =>
  existsSync(`/usr/${path}`),
);

const isRoot = userInfo().uid === 0;
/** Root can run the jobs as another account, which cannot read the token. */
export const JOB_USER = isRoot ? "nobody" : userInfo().username;
const NOBODY = 65534;

/** What `usher hook-config` tells an admin to set. It also creates the job_submit.lua that the steps ask for. */
export function hookSettings(dir: string, etc: string): string[] {
  writeFileSync(`${etc}/job_submit.lua`, `dofile("${dir}/job_submit.lua")\n`, { flag: "a" });
  return ["JobSubmitPlugins=lua", `PrologSlurmctld=${dir}/slurm-prolog`, `TaskProlog=${dir}/slurm-task-prolog`];
}

/** Every setting of the scheduler itself is Slurm's default. */
async function baseSettings(etc: string): Promise<string> {
  const host = hostname().split(".")[0];
  const { username } = userInfo();
  return `ClusterName=test
SlurmctldHost=${host}(127.0.0.1)
SlurmctldPort=${await freePort()}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=${username}
SlurmdUser=${username}
AuthInfo=socket=${etc}/munge.socket
StateSaveLocation=${etc}/state
SlurmdSpoolDir=${etc}/spool-%n
SlurmctldPidFile=${etc}/slurmctld.pid
SlurmdPidFile=${etc}/slurmd-%n.pid
SlurmctldLogFile=${etc}/slurmctld.log
SlurmdLogFile=${etc}/slurmd-%n.log
MessageTimeout=60
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=n1 NodeHostname=${host} NodeAddr=127.0.0.1 Port=${await freePort()} CPUs=16
NodeName=n2 NodeHostname=${host} NodeAddr=127.0.0.1 Port=${await freePort()} CPUs=16
PartitionName=batch Nodes=n1,n2 Default=YES
PartitionName=closed Nodes=n1`;
}

/** Two nodes on loopback, with their own munge. `etc` holds slurm.conf and all that Slurm writes. */
export class TestCluster {
  readonly env: Record<string, string>;
  readonly #daemons = new Map<string, ChildProcess>();

  constructor(readonly etc: string) {
    this.env = { SLURM_CONF: `${etc}/slurm.conf`, PATH: "/usr/bin:/bin" };
    for (const path of ["work", "state"]) mkdirSync(`${etc}/${path}`, { recursive: true });
    chmodSync(`${etc}/work`, 0o777);
    writeFileSync(`${etc}/munge.key`, randomBytes(128), { mode: 0o600 });
    atEnd(() => this.stop());
  }

  async start(settings: string[]): Promise<void> {
    const { etc } = this;
    writeFileSync(`${etc}/slurm.conf`, [await baseSettings(etc), ...settings, ""].join("\n"));
    const files = ["key-file=munge.key", "socket=munge.socket", "pid-file=munge.pid", "seed-file=munge.seed"];
    const options = files.map((option) => `--${option.replace("=", `=${etc}/`)}`);
    this.#spawn("munged", "/usr/sbin/munged", "--foreground", "--force", ...options);
    await until(() => existsSync(`${etc}/munge.socket`));
    this.startController();
    // A node that finds no controller is slow to try again.
    await until(() =>
      readFileSync(`${etc}/slurmctld.log`, { encoding: "utf8", flag: "a+" }).includes("primary controller"),
    );
    for (const node of ["n1", "n2"]) this.#spawn(node, "/usr/sbin/slurmd", "-D", "-N", node);
    await until(async () => (await this.admin("sinfo", "-h", "-p", "batch", "-o", "%T")).stdout.trim() === "idle");
  }

  startController(): void {
    this.#spawn("slurmctld", "/usr/sbin/slurmctld", "-D");
  }

  startAgent(dir: string): void {
    this.#spawn("agent", process.execPath, USHER_BIN, "agent", "--config", `${dir}/hooks.json`);
  }

  async kill(name: string, signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    const child = this.#daemons.get(name);
    this.#daemons.delete(name);
    if (child?.kill(signal)) await once(child, "exit");
  }

  async stop(): Promise<void> {
    await this.kill("agent");
    if (this.#daemons.has("slurmctld")) {
      await this.admin("scancel", "--state=PENDING");
      await this.admin("scancel", "--state=RUNNING");
      await until(async () => (await this.admin("squeue", "-h")).stdout === "");
    }
    for (const name of [...this.#daemons.keys()].reverse()) await this.kill(name);
  }

  admin(name: string, ...args: string[]): Promise<Ran> {
    return run(`/usr/bin/${name}`, args, { env: this.env, cwd: `${this.etc}/work` });
  }

  user(command: string, ...args: string[]): Promise<Ran> {
    return run(command, args, { env: this.env, cwd: `${this.etc}/work`, ...(isRoot && { uid: NOBODY, gid: NOBODY }) });
  }

  sbatch(script: string, ...args: string[]): Promise<Ran> {
    return this.user("sbatch", "--parsable", ...args, "--wrap", script);
  }

  async submit(script: string, ...args: string[]): Promise<string> {
    const { status, stdout, stderr } = await this.sbatch(script, ...args);
    if (status !== 0) throw new Error(stderr);
    return stdout.trim();
  }

  /** One field of a job, or of all jobs, a line for each. */
  async show(id: string | undefined, field: string): Promise<string> {
    const filter = id === undefined ? [] : ["-j", id];
    return (await this.admin("squeue", "-h", "-r", "-t", "all", "-S", "i", ...filter, "-O", `${field}:`)).stdout.trim();
  }

  reaches(id: string, state: string): Promise<void> {
    return until(async () => (await this.show(id, "State")).split("\n").every((each) => each === state));
  }

  output(id: string): string {
    const file = `${this.etc}/work/slurm-${id}.out`;
    return existsSync(file) ? readFileSync(file, "utf8") : "";
  }

  #spawn(name: string, file: string, ...args: string[]): void {
    this.#daemons.set(name, spawn(file, args, { env: this.env, stdio: "ignore" }));
  }
}
