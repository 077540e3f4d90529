import type { ProposalDetail } from "@usher/server/contract";
import type { ReactElement } from "react";
import { hasEnded } from "../../../api/proposals.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { isSame } from "./merge.ts";
import { messages } from "./messages.ts";
import type { Draft } from "./use-draft.ts";

function ProposalNotice({ proposal }: { proposal: ProposalDetail }): ReactElement {
  const t = useMessages(messages);
  const { id, title, state } = proposal;
  const open = (
    <ButtonLink size="sm" to="/proposals/$id" params={{ id }}>
      {t.openProposal}
    </ButtonLink>
  );
  return (
    <Callout tone={state === "open" ? "accent" : "warning"} title={t.inProposal(title)} actions={open}>
      {hasEnded(proposal) ? t.proposalEnded : state === "open" ? t.savesToProposal : t.withdrawsApproval}
    </Callout>
  );
}

/** Where a draft will be saved, and where it came from. */
export function DraftNotices<Value>({ draft }: { draft: Draft<Value> }): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const { value, restoredAtMs, isStored, others, proposal } = draft;
  return (
    <>
      {proposal && <ProposalNotice proposal={proposal} />}
      {!isStored && <Callout tone="warning">{t.noRoom}</Callout>}
      {restoredAtMs !== undefined && <Callout tone="neutral">{t.restored(format.dateTime(restoredAtMs))}</Callout>}
      {others
        .filter((other) => !isSame(other.value, value))
        .map((other) => {
          const actions = (
            <>
              {/* It would take the place of this tab's own. */}
              <Button size="sm" isDisabled={value !== undefined} onPress={() => draft.takeUp(other)}>
                {t.takeUp}
              </Button>
              <Button size="sm" variant="ghost" onPress={() => draft.discardOther(other)}>
                {t.discardOther}
              </Button>
            </>
          );
          return (
            <Callout key={other.tab} tone="neutral" actions={actions}>
              {t.inOtherTab(format.dateTime(other.atMs))}
            </Callout>
          );
        })}
    </>
  );
}
