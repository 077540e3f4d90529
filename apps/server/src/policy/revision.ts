export const REVISION_ACTIONS = ["edit", "apply", "restore", "addSamples", "removeSamples"] as const;
export type RevisionAction = (typeof REVISION_ACTIONS)[number];

/** Why a change was allowed that would otherwise have been refused, and what it was refused for. */
export interface Override {
  reason: string;
  brokenChecks: string[];
  deniesEverything: string[];
}

export interface Revision {
  revision: number;
  /** ISO 8601. */
  at: string;
  actor: string;
  action: RevisionAction;
  changeCount: number;
  restoredFrom?: number;
  override?: Override;
}
