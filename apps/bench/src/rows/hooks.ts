import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { dirname, join } from "node:path";
import { elapsedMs, type Figure, interleave, median } from "../harness.ts";
import { runUsher, type Serving, TEST_TOKENS, USHER_BIN, withProduct } from "../product.ts";

/** What the installed scripts run. */
const HOOK_PROGRAM = join(dirname(USHER_BIN), "hook.cjs");
const ROUNDS = 40;
const { username } = userInfo();

/** Shell scripts stand in for the scheduler's commands, so a real one's round trip to its controller is not counted. */
const STAND_INS = {
  // The hook chooses the separator, which ends its -O argument.
  squeue: `printf "%s\${4##*:}" 7 7 RUNNING None matlab:2 ${username} localhost batch "" 1 1:00 0 0 "" 1 1 ""`,
  scontrol: "",
  sinfo: "echo n1 node1",
  bjobs: `echo '${JSON.stringify({ RECORDS: [{ USER: username, FROM_HOST: "localhost", QUEUE: "normal" }] })}'`,
};

const ENVIRONMENT = {
  USHER_LICENCES: "matlab:2",
  USHER_USER: username,
  USHER_HOST: "localhost",
  SLURM_JOB_ID: "7",
  SLURM_JOB_LICENSES: "matlab:2",
  SLURM_JOB_NODELIST: "n1",
  LSB_JOBID: "7",
  LSB_EFFECTIVE_RSRCREQ: "rusage[matlab=2]",
};

/** In the order of a job's life, so that each start books seats. */
const HOOKS = ["slurm submit", "slurm prolog", "lsf esub", "lsf pre-exec", "lsf post-exec"];

async function install(usher: Serving): Promise<string> {
  const dir = `${usher.dataDir}/hooks`;
  mkdirSync(dir);
  writeFileSync(`${dir}/scheduler-token`, TEST_TOKENS.scheduler);
  for (const [name, body] of Object.entries(STAND_INS)) {
    writeFileSync(`${dir}/${name}`, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  }
  const servers = [{ host: "lic01.example.com", port: 27000, total: 10 }];
  await usher.call("PUT", "/pools", { body: { pools: [{ vendor: "MLM", feature: "MATLAB", servers }] } });
  const places = ["--cluster", "bench", "--dir", dir, "--bin-dir", dir, "--grant-dir", dir, "--log-file", `${dir}/log`];
  await runUsher(["hook-config", "slurm", "--write", "--url", usher.url, ...places, "--licence", "matlab=MLM:MATLAB"]);
  return `${dir}/hooks.json`;
}

let attempts = 0;

function timeNode(...args: string[]): Promise<number> {
  return elapsedMs(() => {
    // A later attempt books afresh, where a repeat would only be looked up.
    const env = { ...ENVIRONMENT, SLURM_JOB_RESTART_COUNT: `${attempts++}` };
    const input = 'LSB_SUB_RES_REQ="rusage[matlab=2]"\n';
    const { status, stderr } = spawnSync(process.execPath, args, { env, input, encoding: "utf8" });
    // A hook that could not do its work says so, even where it lets the job through.
    if (status !== 0 || stderr !== "") throw new Error(`node ${args.join(" ")} ended with ${status}: ${stderr}`);
  });
}

export async function* run(): AsyncIterable<Figure> {
  const { bare, hooks } = await withProduct(
    async (usher) => {
      const config = await install(usher);
      async function inTurn(argsOf: (hook: string) => string[]): Promise<number[]> {
        const times: number[] = [];
        for (const hook of HOOKS) times.push(await timeNode(...argsOf(hook)));
        return times;
      }
      return interleave(ROUNDS, {
        bare: () => inTurn(() => ["-e", "0"]),
        hooks: () => inTurn((hook) => [HOOK_PROGRAM, ...hook.split(" "), "--config", config]),
      });
    },
    [],
    { USHER_SCHEDULER_TOKEN: TEST_TOKENS.scheduler },
  );
  const peer = { name: "node -e 0", value: median(bare.flat()) };
  for (const [index, hook] of HOOKS.entries()) {
    const usher = median(hooks.map((times) => times[index] as number));
    yield { what: `usher hook ${hook}, whole process`, usher, unit: "ms", better: "lower", peer, goal: 0.5 };
  }
}
