import { type Basis, demandSchema, scaleDemand, withDesktopsOfInventory } from "@usher/advice";
import { bringsDesktops } from "@usher/simulator";
import { flagValue } from "../simulate/read-flags.ts";
import { readInputs } from "../simulate/read-inputs.ts";
import type { AdviseFlags } from "./flags.ts";

export async function readBasis(file: string, flags: AdviseFlags): Promise<Basis> {
  const demand = flagValue("--demand", demandSchema, Number(flags.demand));
  const { workload: read, inventory, policy, conditions } = await readInputs(file, flags);
  const isComplete = inventory === undefined || bringsDesktops(read);
  const workload = isComplete ? read : withDesktopsOfInventory(read, inventory);
  return scaleDemand({ workload, set: policy, conditions }, demand);
}
