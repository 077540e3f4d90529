import { useMutation } from "@tanstack/react-query";
import type { PolicyDocument } from "@usher/engine";
import type { Conflict, ProposalDetail, VersionedEdit } from "@usher/server/contract";
import type { ReactNode } from "react";
import { json } from "../../../api/client.ts";
import { policyApi } from "../../../api/policy.ts";
import { amendProposal } from "../../../api/proposals.ts";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { Paged } from "../../../ui/paged.tsx";
import { toastError } from "../../../ui/toast.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { overlapping } from "../../policy/draft/combine-edits.ts";
import { type DraftEdit, withoutBases } from "../../policy/draft/edits.ts";
import { settleConflicts } from "../../policy/draft/settle-conflicts.ts";
import { messages } from "./messages.ts";

interface ConflictNoticeProps {
  proposal: ProposalDetail;
  conflicts: Conflict[];
  onAmended: (proposal: ProposalDetail) => void;
}

/** A proposal keeps only the version that an edit began from. The history has that document, which a merge needs. */
async function withBase(edit: VersionedEdit): Promise<DraftEdit> {
  const { kind, id, version } = edit;
  if (typeof version !== "number") return { ...edit, base: null };
  const { entries } = await json(policyApi.history.$get({ query: { kind, id, before: `${version + 1}`, limit: "1" } }));
  const change = entries[0]?.changes.find((each) => each.id === id);
  return { ...edit, base: change?.after?.document as PolicyDocument | undefined };
}

export function ConflictNotice({ proposal, conflicts, onAmended }: ConflictNoticeProps): ReactNode {
  const t = useMessages(messages);
  const format = useFormat();
  const canEdit = useCan("editor");
  const resolve = useMutation({
    async mutationFn(): Promise<void> {
      const conflicting = overlapping(proposal.edits, conflicts);
      const edits = await Promise.all(proposal.edits.map((edit) => (conflicting.has(edit) ? withBase(edit) : edit)));
      const settled = await settleConflicts(edits, conflicts);
      if (settled) onAmended(await amendProposal(proposal, { edits: withoutBases(settled.edits) }));
    },
    onError: toastError,
  });
  if (conflicts.length === 0) return null;

  const button = canEdit && (
    <Button size="sm" isPending={resolve.isPending} onPress={() => resolve.mutate()}>
      {t.resolve}
    </Button>
  );
  return (
    <Callout tone="warning" title={t.conflictTitle} actions={button}>
      <Paged items={conflicts} first={5}>
        {(shown) =>
          shown.map(({ kind, id, by, at }) => (
            <p key={`${kind} ${id}`}>{by && at ? t.changedBy(id, by, format.dateTime(at)) : id}</p>
          ))
        }
      </Paged>
    </Callout>
  );
}
