import { catalogWording, poolLabel } from "@usher/engine";
import type { ReactElement } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Callout } from "../../../ui/callout.tsx";
import type { FinishedRun } from "../run-state.tsx";
import { messages } from "./messages.ts";

const MOST_NAMED = 5;

/** What the reader must know before trusting the figures. */
export function Caveats({ run: { report, settings } }: { run: FinishedRun }): ReactElement {
  const t = useMessages(messages);
  const { facts } = catalogWording[useLocale()];
  const { workload, saved, draft = saved } = report;
  const list = (names: string[]): string => t.list(names.slice(0, MOST_NAMED), Math.max(0, names.length - MOST_NAMED));

  const unknown = saved.outcomes.UnknownPool;
  const untested = draft.rules.filter(({ lacks }) => lacks.length > 0).map(({ id }) => id);
  const notes = [
    workload.estimatedDurations > 0 && t.estimated(workload.estimatedDurations, workload.requests),
    workload.missingFacts.length > 0 &&
      t.lacks(
        t.list(
          workload.missingFacts.map((fact) => facts[fact]),
          0,
        ),
      ),
    workload.missingFacts.length > 0 && (untested.length > 0 ? t.untested(list(untested)) : t.noneUntested),
  ].filter(Boolean);

  const drafted = settings.draft?.rule ?? settings.draft?.reservation;
  const kind = settings.draft?.rule ? "rule" : "reservation";
  const idle = draft.rules.find((each) => each.id === drafted?.id && each.kind === kind)?.idle;
  const isIdle = idle === "notInEffect" || (idle === "disabled" && report.comparison?.changed === 0);

  const toServers = (
    <ButtonLink size="sm" to="/servers">
      {t.openServers}
    </ButtonLink>
  );
  return (
    <>
      {unknown > 0 && (
        <Callout tone="warning" title={t.unknownPools(unknown, workload.requests)} actions={toServers}>
          {t.unknownPoolsHelp(list(saved.unknownPools.map(poolLabel)))}
        </Callout>
      )}
      {idle && isIdle && <Callout tone="warning">{t.idleDraft[idle]}</Callout>}
      {notes.length > 0 && <Callout tone={untested.length > 0 ? "warning" : "neutral"}>{notes.join(" ")}</Callout>}
    </>
  );
}
