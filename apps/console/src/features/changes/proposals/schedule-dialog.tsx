import type { ProposalDetail } from "@usher/server/contract";
import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { useSession } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { DateTimeField } from "../../../ui/date-time-field.tsx";
import { FormDialog } from "../../../ui/form-dialog.tsx";
import { mistakeAt, resolverOf } from "../../../ui/form-resolver.ts";
import { useFormField } from "../../../ui/use-form-field.ts";
import { applyProposal } from "./apply-proposal.ts";
import { messages } from "./messages.ts";

export function ScheduleDialog({ proposal, onClose }: { proposal: ProposalDetail; onClose: () => void }): ReactElement {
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
