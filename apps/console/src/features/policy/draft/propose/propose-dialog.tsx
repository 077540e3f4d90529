import { useQuery } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import type { Proposal, ProposalDetail } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { useForm } from "react-hook-form";
import { json } from "../../../../api/client.ts";
import {
  activeProposalsQuery,
  amendProposal,
  proposalQuery,
  proposalsApi,
  thenReload,
} from "../../../../api/proposals.ts";
import { randomKey } from "../../../../api/random-key.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import { Callout } from "../../../../ui/callout.tsx";
import { FormDialog } from "../../../../ui/form-dialog.tsx";
import { QueryState } from "../../../../ui/query-state.tsx";
import { Select } from "../../../../ui/select.tsx";
import { toast } from "../../../../ui/toast.tsx";
import { withSavedVersions } from "../base.ts";
import { overlapping, withoutEdits } from "../combine-edits.ts";
import { type DraftEdit, withoutBases } from "../edits.ts";
import { sendUntilAnswered } from "../write-policy.ts";
import { type Heading, HeadingFields } from "./heading-fields.tsx";
import { messages } from "./messages.ts";

interface ProposeDialogProps {
  edits: readonly DraftEdit[];
  title?: string;
  onAdded?: () => void;
  onClose: () => void;
}

const NEW = "new";

/** By request, so that trying again after a lost answer opens no second proposal, even from a new dialog. */
const keys = new Map<string, string>();

function Consequences({ proposal, edits }: { proposal: ProposalDetail; edits: readonly DraftEdit[] }): ReactElement {
  const t = useMessages(messages);
  const replaced = [...overlapping(proposal.edits, edits)].map(({ id }) => id);
  return (
    <>
      {replaced.length > 0 && <Callout tone="warning">{t.replaces(replaced.join(", "))}</Callout>}
      {proposal.state !== "open" && <Callout tone="warning">{t.voidsApproval}</Callout>}
    </>
  );
}

/** Puts edits into a new proposal, or into one that is under way. */
export function ProposeDialog({ edits, title = "", onAdded, onClose }: ProposeDialogProps): ReactElement {
  const t = useMessages(messages);
  const navigate = useNavigate();
  const amendedId = useSearch({ strict: false, select: (search) => search.proposal });
  const [wantedId, setWantedId] = useState(amendedId ?? NEW);
  const active = useQuery(activeProposalsQuery).data;
  const id = active?.every((each) => each.id !== wantedId) ? NEW : wantedId;
  const chosen = useQuery({ ...proposalQuery(id), enabled: id !== NEW, refetchOnWindowFocus: false });
  const form = useForm<Heading>({ defaultValues: { title, description: "" } });

  async function propose(heading: Heading): Promise<Proposal> {
    const added = withoutBases(await withSavedVersions(edits));
    if (id === NEW) {
      const body = { ...heading, edits: added };
      const key = keys.get(JSON.stringify(body)) ?? randomKey();
      keys.set(JSON.stringify(body), key);
      const send = (): Promise<Proposal> =>
        json(proposalsApi.$post({ json: body }, { headers: { "Idempotency-Key": key } }));
      const opened = await thenReload(sendUntilAnswered(send));
      keys.clear();
      return opened;
    }
    if (!chosen.data) throw new Error(t.notLoadedYet);
    return amendProposal(chosen.data, { edits: [...withoutEdits(chosen.data.edits, added), ...added] });
  }

  function finish(proposal: Proposal): void {
    const review = (): void => void navigate({ to: "/proposals/$id", params: { id: proposal.id } });
    toast(t.addedTo(proposal.title), { action: { label: t.review, onAction: review } });
    onClose();
    onAdded?.();
  }

  const options = [
    { value: NEW, label: t.newProposal },
    ...(active ?? []).map((each) => ({
      value: each.id,
      label: each.title,
      description: t.summary(each.id, each.author, each.editCount),
    })),
  ];
  return (
    <FormDialog
      form={form}
      title={t.addToProposal}
      action={id === NEW ? t.create : t.add}
      onSubmit={propose}
      onDone={finish}
      onClose={onClose}
    >
      <p className="text-muted">{t.proposeHelp}</p>
      {options.length > 1 && <Select label={t.proposal} value={id} onChange={setWantedId} options={options} />}
      {id === NEW ? (
        <HeadingFields form={form} />
      ) : (
        <QueryState query={chosen}>{(proposal) => <Consequences proposal={proposal} edits={edits} />}</QueryState>
      )}
    </FormDialog>
  );
}
