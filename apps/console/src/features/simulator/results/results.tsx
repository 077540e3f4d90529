import { type ReactElement, useRef, useState } from "react";
import { ChangedGroups } from "../../compare/changed-groups.tsx";
import { ComparisonSummary } from "../../compare/comparison-summary.tsx";
import type { FinishedRun } from "../run-state.tsx";
import { Caveats } from "./caveats.tsx";
import { Figures } from "./figures.tsx";
import { RefusalsCard } from "./refusals-card.tsx";
import { type RequestQuery, RequestsCard } from "./requests-card.tsx";
import { RulesCard } from "./rules-card.tsx";
import { UsageCard } from "./usage-card.tsx";

export function Results({ run }: { run: FinishedRun }): ReactElement {
  const { report } = run;
  const [query, setQuery] = useState<RequestQuery>({ kind: "all", text: "" });
  const requests = useRef<HTMLDivElement>(null);

  function showRequests(wanted: RequestQuery): void {
    setQuery(wanted);
    requests.current?.focus({ preventScroll: true });
    requests.current?.scrollIntoView();
  }

  return (
    <>
      <Caveats run={run} />
      {report.comparison ? <ComparisonSummary report={report} /> : <Figures side={report.saved} />}
      <ChangedGroups run={run} />
      {report.pools.length > 0 && <UsageCard run={run} />}
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <RefusalsCard report={report} onShow={showRequests} />
        <RulesCard report={report} />
      </div>
      <div ref={requests} tabIndex={-1} className="scroll-mt-16 outline-none">
        <RequestsCard run={run} query={query} onChange={setQuery} />
      </div>
    </>
  );
}
