import type { LicenceManager } from "@usher/engine";
import { dsls } from "./dsls.ts";
import { flexlm } from "./flexlm.ts";
import { lmx } from "./lmx.ts";
import { lsdyna } from "./lsdyna.ts";
import type { Manager } from "./manager.ts";
import { rlm } from "./rlm.ts";

/** Those that Usher can ask and read. The polls of any other are pushed to it as JSON. */
export type KnownManager = Exclude<LicenceManager, "other">;

const table = { flexlm, rlm, lmx, dsls, lsdyna };

export type StatusProgram = (typeof table)[KnownManager]["program"];
export const MANAGERS: Record<KnownManager, Manager & { program: StatusProgram }> = table;
export const KNOWN_MANAGERS = Object.keys(MANAGERS) as KnownManager[];

export function usualPort(manager: LicenceManager): number {
  return MANAGERS[manager === "other" ? "flexlm" : manager].port;
}

const SIGNATURES = KNOWN_MANAGERS.map(
  (id) => [id, new RegExp(`^[ \\t\\uFEFF]*(?:${MANAGERS[id].signature.source})`, "im")] as const,
);

/** The managers of which the text has a report. */
export function managersIn(text: string): KnownManager[] {
  return SIGNATURES.flatMap(([id, signature]) => (signature.test(text) ? id : []));
}

/** Those whose saved reports make a history. */
export const DATED_MANAGERS = KNOWN_MANAGERS.filter((id) => MANAGERS[id].reportTime);
