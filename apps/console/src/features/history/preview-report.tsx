import type { UseQueryResult } from "@tanstack/react-query";
import type { Preview } from "@usher/server/policy/preview.ts";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { useFormat } from "../../i18n/use-format.ts";
import { Badge } from "../../ui/badge.tsx";
import { Callout } from "../../ui/callout.tsx";
import { Card } from "../../ui/card.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { ErrorState } from "../../ui/error-state.tsx";
import { ObjectionList } from "../checks/objection-list.tsx";
import { ChangeList, type DiffView, ViewSwitch } from "./change-list.tsx";
import { messages } from "./messages.ts";

/** Changes or findings that a preview lists; the rest are counted. */
export const MOST_PREVIEWED = 100;

function Findings({ findings, undecided }: Preview): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const unsettled = undecided.length > 0 && <p className="text-muted">{t.undecided(undecided.length)}</p>;
  if (findings.length === 0) return unsettled || <p className="text-muted">{t.noFindings}</p>;
  return (
    <Disclosure title={t.findings(findings.length)} defaultExpanded={findings.length <= 5}>
      <ul className="flex flex-col gap-1.5">
        {findings.slice(0, MOST_PREVIEWED).map(({ severity, ruleIds, message }) => (
          <li key={`${ruleIds} ${message}`} className="flex items-baseline gap-2">
            <Badge tone={severity === "error" ? "danger" : "warning"}>{t.severities[severity]}</Badge>
            <p className="min-w-0 wrap-anywhere">
              <span className="mr-1 font-medium">{ruleIds[0]}</span> {message}
            </p>
          </li>
        ))}
        {findings.length > MOST_PREVIEWED && <li>{t.andMore(format.number(findings.length - MOST_PREVIEWED))}</li>}
      </ul>
      {unsettled}
    </Disclosure>
  );
}

export function PreviewReport({
  preview,
  analysis,
}: {
  preview: Preview;
  analysis: UseQueryResult<Preview>;
}): ReactElement {
  const t = useMessages(messages);
  const { number } = useFormat();
  const [view, setView] = useState<DiffView>("sentences");
  const { changes, counts, brokenChecks, deniesEverything } = preview;
  if (changes.length === 0) return <Callout tone="neutral">{t.noChanges}</Callout>;

  const unlisted = counts.added + counts.changed + counts.removed - changes.length;
  return (
    <>
      <ObjectionList brokenChecks={brokenChecks} deniesEverything={deniesEverything} />
      <div aria-live="polite">
        {analysis.isPending && <p className="text-muted">{t.analysing}</p>}
        {analysis.isError && <ErrorState title={t.notAnalysed} error={analysis.error} onRetry={analysis.refetch} />}
        {analysis.data && <Findings {...analysis.data} />}
      </div>
      <Card
        flush
        title={t.counts(number(counts.added), number(counts.changed), number(counts.removed))}
        actions={<ViewSwitch size="sm" value={view} onChange={setView} />}
      >
        <ChangeList changes={changes} view={view} />
        {unlisted > 0 && <p className="border-t px-4 py-2.5 text-muted">{t.andMore(number(unlisted))}</p>}
      </Card>
    </>
  );
}
