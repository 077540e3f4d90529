import type { ProposalDetail } from "@usher/server/contract";
import type { ReactNode } from "react";
import { useSession } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Callout } from "../../../ui/callout.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { messages } from "./messages.ts";

/** What became of the proposal, or what it waits for. */
export function StateNotice({ proposal }: { proposal: ProposalDetail }): ReactNode {
  const t = useMessages(messages);
  const { dateTime, timeZone } = useFormat();
  const { requireApproval } = useSession();
  const { state, applied, scheduled, failure } = proposal;
  if (state === "closed") return <Callout tone="neutral">{t.wasClosed}</Callout>;
  if (applied) {
    const { revision, by, at } = applied;
    if (revision === undefined) return <Callout tone="neutral">{t.changedNothing(by, dateTime(at))}</Callout>;
    return <Callout tone="success">{t.wasApplied(revision, by, dateTime(at))}</Callout>;
  }
  if (scheduled?.obstacle) {
    return (
      <Callout tone="warning" title={t.willFail(dateTime(scheduled.at), timeZone)}>
        {scheduled.obstacle.code === "NeedsApproval" ? t.needsApproval : scheduled.obstacle.detail}
      </Callout>
    );
  }
  if (scheduled) {
    return (
      <Callout>
        <p>{t.willApply(dateTime(scheduled.at), timeZone, scheduled.by)}</p>
        {proposal.approvals.length > 0 && !proposal.isApprovedForCaller && <p>{t.timeIsApproved}</p>}
      </Callout>
    );
  }
  return (
    <>
      {failure && (
        <Callout tone="danger" title={t.failedAt(dateTime(failure.at))}>
          {failure.detail}
        </Callout>
      )}
      {requireApproval && proposal.approvals.length === 0 && <Callout tone="neutral">{t.needsApproval}</Callout>}
    </>
  );
}
