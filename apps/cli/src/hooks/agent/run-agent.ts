import { countOf } from "@usher/engine";
import { print } from "../../output/print.ts";
import type { HookSettings } from "../hook-settings.ts";
import { LsfCluster } from "../lsf/cluster.ts";
import { SlurmCluster } from "../slurm/cluster.ts";
import { Agent } from "./agent.ts";

const CLUSTERS = { slurm: SlurmCluster, lsf: LsfCluster };

export function runAgent(settings: HookSettings): Promise<never> {
  return new Agent(settings, new CLUSTERS[settings.scheduler](settings)).run();
}

/** Needs neither Usher nor the token. */
export function undoAgent(settings: HookSettings): void {
  const count = new CLUSTERS[settings.scheduler](settings).undo();
  print([`Let ${countOf(count, "job")} go, and gave the scheduler its whole licence counts back.`]);
}
