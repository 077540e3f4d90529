import { catalogWording, type Locale, poolLabel } from "@usher/engine";
import type { Comparison } from "./comparison.ts";
import { messages } from "./messages.ts";
import { poolsAmong } from "./pools-among.ts";
import type { Report, SideReport } from "./report.ts";

export interface Caveat {
  code:
    | "unknownPools"
    | "desktopsMissing"
    | "desktopsLaid"
    | "triedInEffect"
    | "disabledDraft"
    | "noEdits"
    | "strayOutages"
    | "untested"
    | "lacking"
    | "estimated";
  text: string;
  /** False for what is only worth knowing. */
  isWarning: boolean;
}

type CaveatSide = Pick<SideReport, "unknownPools" | "rules">;

/** The parts of a report that its caveats follow from. */
export type CaveatSource = Pick<Report, "workload" | "pools" | "edited" | "triedInEffect" | "strayOutages"> & {
  comparison?: Pick<Comparison, "changed">;
} & ({ saved: CaveatSide; draft?: CaveatSide } | { draft: CaveatSide });

const MOST_NAMED = 5;

/** What the reader must know before trusting a report's figures. */
export function findCaveats(report: CaveatSource, locale: Locale = "en"): Caveat[] {
  const { caveats: t, list } = messages[locale];
  const { workload, triedInEffect, strayOutages, edited } = report;
  const draft = "saved" in report ? (report.draft ?? report.saved) : report.draft;
  const some = (names: string[]): string => list(names.slice(0, MOST_NAMED), Math.max(0, names.length - MOST_NAMED));
  const caveats: Caveat[] = [];
  const warn = (code: Caveat["code"], text: string): number => caveats.push({ code, text, isWarning: true });
  const note = (code: Caveat["code"], text: string): number => caveats.push({ code, text, isWarning: false });

  const unknown = draft.unknownPools.reduce((sum, { requests }) => sum + requests, 0);
  if (unknown > 0)
    warn("unknownPools", t.unknownPools(unknown, workload.requests, some(draft.unknownPools.map(poolLabel))));
  const unwatched = poolsAmong(workload.coverage?.unwatched ?? [], report.pools);
  if (unwatched.length > 0)
    warn(
      "desktopsMissing",
      t.desktopsMissing(some(unwatched.map((pool) => t.seenOutside(poolLabel(pool), pool.outsideSeats)))),
    );
  if (workload.laidDesktops) note("desktopsLaid", t.desktopsLaid(workload.laidDesktops));
  if (triedInEffect.length > 0) warn("triedInEffect", t.triedInEffect(some(triedInEffect), triedInEffect.length));
  if (strayOutages.length > 0) warn("strayOutages", t.strayOutages(some(strayOutages)));

  if (report.draft && edited.length === 0) note("noEdits", t.noEdits);
  const drafted = new Set(edited.map(({ kind, id }) => `${kind} ${id}`));
  const disabled = draft.rules.filter(({ kind, id, idle }) => idle === "disabled" && drafted.has(`${kind} ${id}`));
  if (disabled.length > 0 && report.comparison?.changed === 0) {
    warn("disabledDraft", t.disabledDraft(some(disabled.map(({ id }) => id))));
  }

  if (workload.estimatedDurations > 0) note("estimated", t.estimated(workload.estimatedDurations, workload.requests));
  if (workload.missingFacts.length > 0) {
    const facts = workload.missingFacts.map((fact) => catalogWording[locale].facts[fact]);
    const untested = draft.rules.filter(({ lacks }) => lacks.length > 0).map(({ id }) => id);
    if (untested.length > 0) warn("untested", t.untested(list(facts, 0), some(untested)));
    else note("lacking", t.lacking(list(facts, 0)));
  }
  return caveats;
}

export function describeCaveats(report: Report, locale: Locale = "en"): string[] {
  return findCaveats(report, locale).map(({ text }) => text);
}
