import { dirname, resolve } from "node:path";
import { countOf } from "@usher/engine";
import type { AgentStatus, Inspection } from "@usher/server/contract";
import { print } from "../../output/print.ts";
import { type HookSettings, readSettings } from "../hook-settings.ts";
import { licenceVariables } from "../licence-variables.ts";
import { diagnoseLsf } from "../lsf/diagnose.ts";
import { diagnoseSlurm } from "../slurm/diagnose.ts";
import { clusterName, explain, type Refusal, UNREACHABLE, UsherClient } from "../usher-client.ts";
import { type Diagnosis, judge, type PoolTotals, problem } from "./diagnosis.ts";
import { diagnoseLogFile, diagnoseTokenFile, hasToken } from "./files.ts";

/** Usher waits up to ten seconds for its polls. */
const TIMEOUT_SECONDS = 20;
const SCHEDULERS = { slurm: diagnoseSlurm, lsf: diagnoseLsf };

/** Leaves nothing behind. Exits with 1 if there is a problem. */
export async function runDoctor(settingsFile: string): Promise<void> {
  const settings = readSettings(settingsFile);
  const totals: PoolTotals = new Map();
  const diagnoses = [diagnoseTokenFile(settings), diagnoseLogFile(settings)];
  if (hasToken(settings)) diagnoses.push(...(await diagnoseUsher(settings, totals)));
  try {
    diagnoses.push(...SCHEDULERS[settings.scheduler](settings, dirname(resolve(settingsFile)), totals));
  } catch (error) {
    diagnoses.push(problem(`${(error as Error).message}. Is the scheduler running? Check "binDir" and "environment".`));
  }
  const count = (wanted: Diagnosis["level"]): number => diagnoses.filter(({ level }) => level === wanted).length;
  print([
    ...diagnoses.map(({ level, text }) => `${level.padEnd(8)} ${text}`),
    "",
    `${countOf(count("problem"), "problem")}, ${countOf(count("warning"), "warning")}.`,
  ]);
  if (count("problem") > 0) process.exitCode = 1;
}

async function diagnoseUsher(settings: HookSettings, totals: PoolTotals): Promise<Diagnosis[]> {
  const client = new UsherClient(settings, TIMEOUT_SECONDS);
  const pools = Object.values(settings.licences);
  const inspected = await client.call<{ pools: Inspection[]; agents: AgentStatus[] }>("POST", "/inspect", { pools });
  if (!inspected.ok) return [diagnoseRefusal(inspected, settings)];
  for (const { pool, total } of inspected.body.pools) totals.set(pool, total);
  return [
    { level: "ok", text: `${settings.url} accepts the token.` },
    ...Object.entries(settings.licences).map(([name, pool]) =>
      judge(
        totals.has(pool),
        `${name} is the pool ${pool}.`,
        `${name} stands for ${pool}, which Usher does not have, so its jobs go unchecked. Add the pool, or correct --licence.`,
      ),
    ),
    ...inspected.body.pools.flatMap(diagnoseServers),
    ...inspected.body.pools.flatMap((pool) => diagnoseSteering(pool, settings)),
    diagnoseAgent(inspected.body.agents.find(({ scheduler }) => scheduler === clusterName(settings))),
  ];
}

function diagnoseServers({ pool, servers }: Inspection): Diagnosis[] {
  const level = servers.some(({ healthy }) => healthy) ? "warning" : "problem";
  return servers.map(({ server, healthy, isPolled, problem: cause = "See the Servers page." }) => {
    if (!healthy) return { level, text: `${server} is down for ${pool}, so no job gets its seats. ${cause}` };
    const unpolled = `${server} is not polled for ${pool}, so Usher does not see the seats that desktops take.`;
    return judge(isPolled, `${server} answers for ${pool}.`, unpolled, "warning");
  });
}

function diagnoseSteering({ pool, servers }: Inspection, { variables }: HookSettings): Diagnosis[] {
  const [vendor = ""] = pool.split(":");
  const isSteered = servers.every((server) => licenceVariables([{ ...server, vendor }], variables).length > 0);
  const text = `Usher counts ${pool} and does not steer it. If its programs read a variable, add --variable ${vendor}=NAME.`;
  return isSteered ? [] : [{ level: "ok", text }];
}

function diagnoseRefusal(refusal: Refusal, { tokenFile, url }: HookSettings): Diagnosis {
  if (refusal.status === 401 || refusal.status === 403) {
    return problem(`${url} does not accept the token. Put one of the scheduler role in ${tokenFile}.`);
  }
  const question = refusal.code === UNREACHABLE ? "Is it running at" : "Is this version of Usher at";
  return problem(`${explain(refusal)} ${question} ${url}?`);
}

function diagnoseAgent(agent: AgentStatus | undefined): Diagnosis {
  const heard = agent ? `The agent was last heard at ${agent.lastHeardAt}.` : "The agent has never been heard.";
  if (agent?.trouble && !agent.silent) return problem(`The agent runs, but its last round failed: ${agent.trouble}`);
  return judge(agent?.silent === false, heard, `${heard} See: systemctl status usher-agent`);
}
