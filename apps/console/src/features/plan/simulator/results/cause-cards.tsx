import { HOUR_MS } from "@usher/engine";
import { describeIdleCause, describeRefusal, type RefusalCause, type Report } from "@usher/simulator";
import type { ReactElement } from "react";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { PoolLink } from "../../../../ui/pool-link.tsx";
import { OutcomeBadge } from "../../../policy/explanation/outcome-badge.tsx";
import { CauseTable } from "./cause-table.tsx";
import { messages } from "./messages.ts";
import type { RequestQuery } from "./requests-card.tsx";

type Counted = RefusalCause & { count: number };

interface CauseCardsProps {
  report: Report;
  onShow: (query: RequestQuery) => void;
}

/** What made jobs wait, what left seats idle meanwhile, and what refused jobs. A cause links to its requests. */
export function CauseCards({ report, onShow }: CauseCardsProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const identify = ({ outcome, cause, by }: RefusalCause): unknown[] => [outcome, cause, by];
  const link = (kind: RequestQuery["kind"], obstacle: RefusalCause): ReactElement => (
    <button type="button" className="link text-left" onClick={() => onShow({ kind, text: "", obstacle })}>
      {describeRefusal(obstacle, locale)}
    </button>
  );
  const hasWaits = [report.saved, report.draft].some((side) => side?.waitCauses.length);
  return (
    <>
      {hasWaits && (
        <CauseTable<Counted>
          report={report}
          title={t.waitsByCause}
          description={t.waitsByCauseHelp}
          unit={t.serverColumns.jobs}
          causes={(side) => side.waitCauses}
          identify={identify}
          amount={({ count }) => count}
          render={(cause) => link("waited", cause)}
        />
      )}
      {hasWaits && (
        <CauseTable
          report={report}
          title={t.idleSeats}
          description={t.idleSeatsHelp}
          empty={t.noIdleSeats}
          unit={t.serverColumns.seatHours}
          causes={(side) => side.idle}
          identify={({ vendor, feature, cause, by, waitsFor }) => [vendor, feature, cause, by, waitsFor]}
          amount={({ seatMs }) => seatMs / HOUR_MS}
          render={(idle) => (
            <>
              <span className="font-medium">
                <PoolLink pool={idle} />
              </span>{" "}
              {describeIdleCause(idle, locale)}
            </>
          )}
        />
      )}
      <CauseTable<Counted>
        report={report}
        title={t.refusalsByCause}
        empty={t.noRefusals}
        unit={t.serverColumns.jobs}
        causes={(side) => side.refusals}
        identify={identify}
        amount={({ count }) => count}
        render={(refusal) => (
          <>
            <OutcomeBadge outcome={refusal.outcome} /> {link(refusal.outcome, refusal)}
          </>
        )}
      />
    </>
  );
}
