import { type Basis, demandSchema, scaleDemand } from "@usher/advice";
import { flagValue } from "../simulate/read-flags.ts";
import { readInputs } from "../simulate/read-inputs.ts";
import type { AdviseFlags } from "./flags.ts";

export async function readBasis(file: string, flags: AdviseFlags): Promise<Basis> {
  const demand = flagValue("--demand", demandSchema, Number(flags.demand));
  const { workload, policy, conditions } = await readInputs(file, flags);
  return scaleDemand({ workload, set: policy, conditions }, demand);
}
