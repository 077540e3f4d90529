import type { UseQueryResult } from "@tanstack/react-query";
import type { Preview } from "@usher/server/contract";
import type { ReactElement, ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { Paged } from "../../../ui/paged.tsx";
import { messages } from "./messages.ts";

interface FindingsProps {
  title: string;
  findings: Preview["findings"];
  isResolved?: boolean;
}

const FIRST_SHOWN = 5;

function Findings({ title, findings, isResolved }: FindingsProps): ReactNode {
  const t = useMessages(messages);
  if (findings.length === 0) return null;
  return (
    <div className="flex flex-col gap-1.5">
      <p className="font-medium">{title}</p>
      <Paged items={findings} first={FIRST_SHOWN}>
        {(shown) => (
          <ul className="flex flex-col gap-1.5">
            {shown.map(({ severity, ruleIds, message }) => (
              <li key={`${ruleIds} ${message}`} className="flex items-baseline gap-2">
                <Badge tone={isResolved ? "success" : severity === "error" ? "danger" : "warning"}>
                  {isResolved ? t.resolved : t.severities[severity]}
                </Badge>
                <p className="min-w-0 wrap-anywhere">
                  <span className="mr-1 font-medium">{ruleIds[0]}</span> {message}
                </p>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </div>
  );
}

/** The findings that a change brings, and those that it resolves. */
export function FindingChanges({ analysis }: { analysis: UseQueryResult<Preview> }): ReactElement {
  const t = useMessages(messages);
  const { data } = analysis;
  return (
    <div aria-live="polite" aria-busy={analysis.isFetching} className="flex flex-col gap-3">
      {analysis.isPending && <p className="text-muted">{t.analysing}</p>}
      {analysis.isError && <ErrorState title={t.notAnalysed} error={analysis.error} onRetry={analysis.refetch} />}
      {data && (
        <>
          {data.newFindings.length === 0 && <p className="text-muted">{t.noNewFindings}</p>}
          <Findings title={t.newFindings(data.newFindings.length)} findings={data.newFindings} />
          <Findings
            isResolved
            title={t.resolvedFindings(data.resolvedFindings.length)}
            findings={data.resolvedFindings}
          />
          {data.undecided.length > 0 && <p className="text-muted">{t.undecided(data.undecided.length)}</p>}
        </>
      )}
    </div>
  );
}
