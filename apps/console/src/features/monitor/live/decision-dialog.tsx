import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Callout } from "../../../ui/callout.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { Explanation } from "../../policy/explanation/explanation.tsx";
import { useDecision } from "./live-api.ts";
import { messages } from "./messages.ts";

export function DecisionDialog({ id, onClose }: { id: string; onClose: () => void }): ReactElement {
  const t = useMessages(messages);
  const query = useDecision(id);
  const job = query.data?.job;
  return (
    <Dialog size="lg" title={job ? `${t.decision} · ${t.job} ${job.id}` : t.decision} onClose={onClose}>
      <QueryState query={query}>
        {({ trace, revision, outcome, decidedBy = "", server = "", by }) =>
          trace ? (
            <>
              <Explanation trace={trace} />
              <p className="text-xs text-muted">{t.asOf(revision)}</p>
            </>
          ) : (
            <Callout tone="warning">
              {by
                ? `${t.releasedByHand} ${t.byPerson(by)}`
                : outcome === "ThrottleDeferred"
                  ? t.deferred(decidedBy)
                  : t.serverDown(server)}
            </Callout>
          )
        }
      </QueryState>
    </Dialog>
  );
}
