import { useMutation } from "@tanstack/react-query";
import type { ProposalDetail } from "@usher/server/contract";
import { CalendarClock, CalendarX, Check, Ellipsis, Pencil, X } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { useForm } from "react-hook-form";
import { amendProposal, asRead, proposalApi, thenReload } from "../../../api/proposals.ts";
import { useCan, useSession } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { ConfirmDialog } from "../../../ui/confirm-dialog.tsx";
import { DateTimeField } from "../../../ui/date-time-field.tsx";
import { FormDialog } from "../../../ui/form-dialog.tsx";
import { mistakeAt, resolverOf } from "../../../ui/form-resolver.ts";
import { IconButton } from "../../../ui/icon-button.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { toastError } from "../../../ui/toast.tsx";
import { useFormField } from "../../../ui/use-form-field.ts";
import { type Heading, HeadingFields } from "../../policy/draft/propose/heading-fields.tsx";
import { AddChangeMenu } from "./add-change-menu.tsx";
import { applyProposal } from "./apply-proposal.ts";
import { messages } from "./messages.ts";

function ScheduleDialog({ proposal, onClose }: { proposal: ProposalDetail; onClose: () => void }): ReactElement {
  const t = useMessages(messages);
  const form = useForm<{ at: string | null }, unknown, { at: string }>({
    defaultValues: { at: proposal.scheduled?.at ?? null },
    resolver: resolverOf(({ at }) =>
      at && Date.parse(at) > Date.now() ? { ok: true, value: { at } } : mistakeAt("at", t.chooseFutureTime),
    ),
  });
  return (
    <FormDialog
      form={form}
      size="sm"
      title={t.scheduleTitle}
      action={t.schedule}
      onSubmit={({ at }) => applyProposal(proposal, at)}
      onDone={(scheduled) => scheduled && onClose()}
      onClose={onClose}
    >
      <p className="text-muted">{t.scheduleHelp}</p>
      <DateTimeField autoFocus label={t.applyAt} timeZone={useSession().timeZone} {...useFormField(form, "at")} />
    </FormDialog>
  );
}

interface ProposalActionsProps {
  proposal: ProposalDetail;
  /** Whether this version has been on the screen, and is valid, so that it may be approved or applied. */
  isReady: boolean;
  onAmended: (proposal: ProposalDetail) => void;
}

interface HeadingDialogProps extends Omit<ProposalActionsProps, "isReady"> {
  onClose: () => void;
}

function HeadingDialog({ proposal, onAmended, onClose }: HeadingDialogProps): ReactElement {
  const t = useMessages(messages);
  const form = useForm<Heading>({ defaultValues: { title: proposal.title, description: proposal.description } });
  return (
    <FormDialog
      form={form}
      title={t.editHeading}
      action={t.save}
      onSubmit={(heading) => amendProposal(proposal, heading).then(onAmended)}
      onClose={onClose}
    >
      <HeadingFields form={form} />
      {proposal.state !== "open" && <Callout tone="warning">{t.voidsApproval}</Callout>}
    </FormDialog>
  );
}

export function ProposalActions({ proposal, isReady, onAmended }: ProposalActionsProps): ReactNode {
  const t = useMessages(messages);
  const { name, requireApproval } = useSession();
  const canEdit = useCan("editor");
  const isAdmin = useCan("admin");
  // A dialog acts on the proposal as it was when it opened.
  const [opened, setOpened] = useState<{ dialog: "schedule" | "heading" | "close"; proposal: ProposalDetail }>();
  const open = (dialog: "schedule" | "heading" | "close") => (): void => setOpened({ dialog, proposal });
  const close = (): void => setOpened(undefined);
  const param = { id: proposal.id };

  const approve = useMutation({
    mutationFn: () => thenReload(proposalApi.approve.$post({ param }, asRead(proposal))),
    onError: toastError,
  });
  const apply = useMutation({ mutationFn: () => applyProposal(proposal), onError: toastError });
  const unschedule = (): void => void thenReload(proposalApi.unschedule.$post({ param })).catch(toastError);

  const { approvals, mayApprove, conflicted, scheduled } = proposal;
  const offersApproval = mayApprove && approvals.every(({ by }) => by !== name);
  const lacksApproval = requireApproval && !proposal.isApprovedForCaller;
  const cannotApply = !isReady || conflicted || (lacksApproval && !isAdmin);
  return (
    <>
      {canEdit && (
        <>
          <Menu trigger={<IconButton icon={Ellipsis} label={t.more} />}>
            <MenuItem icon={Pencil} onAction={open("heading")}>
              {t.editHeading}
            </MenuItem>
            <MenuItem icon={X} isDanger onAction={open("close")}>
              {t.close}
            </MenuItem>
          </Menu>
          <AddChangeMenu proposalId={proposal.id} />
          {scheduled && (
            <Button icon={CalendarX} onPress={unschedule}>
              {t.unschedule}
            </Button>
          )}
          <Button icon={CalendarClock} isDisabled={cannotApply} onPress={open("schedule")}>
            {scheduled ? t.reschedule : t.schedule}
          </Button>
          <Button
            variant={offersApproval || lacksApproval || scheduled ? "secondary" : "primary"}
            isDisabled={cannotApply}
            isPending={apply.isPending}
            onPress={() => apply.mutate()}
          >
            {t.applyNow}
          </Button>
          {offersApproval && (
            <Button
              variant="primary"
              icon={Check}
              isDisabled={!isReady}
              isPending={approve.isPending}
              onPress={() => approve.mutate()}
            >
              {t.approve}
            </Button>
          )}
        </>
      )}
      {opened?.dialog === "schedule" && <ScheduleDialog proposal={opened.proposal} onClose={close} />}
      {opened?.dialog === "heading" && (
        <HeadingDialog proposal={opened.proposal} onAmended={onAmended} onClose={close} />
      )}
      {opened?.dialog === "close" && (
        <ConfirmDialog
          title={t.closeTitle}
          action={t.close}
          onConfirm={() => thenReload(proposalApi.close.$post({ param }))}
          onClose={close}
        >
          <p>{t.closeHelp}</p>
        </ConfirmDialog>
      )}
    </>
  );
}
