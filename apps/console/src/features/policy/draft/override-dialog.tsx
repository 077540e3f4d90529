import { type ReactElement, useState } from "react";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { messages } from "./messages.ts";
import { ObjectionList } from "./objection-list.tsx";
import { AddToProposal } from "./propose/add-to-proposal.tsx";
import type { QuestionProps } from "./questions.ts";

export function OverrideDialog({
  objections,
  needsApproval,
  edits,
  onAnswer,
}: QuestionProps<"override">): ReactElement {
  const t = useMessages(messages);
  const mayOverride = useCan(needsApproval ? "admin" : "editor");
  const [reason, setReason] = useState("");
  const [hasTried, setTried] = useState(false);
  const footer = (
    <>
      <Button onPress={() => onAnswer()}>{t.goBack}</Button>
      {mayOverride && (
        <Button type="submit" variant="danger">
          {t.override}
        </Button>
      )}
      {needsApproval && edits && <AddToProposal variant="primary" edits={edits} onAdded={() => onAnswer("proposed")} />}
    </>
  );
  return (
    <Dialog
      title={needsApproval ? t.approvalTitle : t.overrideTitle}
      role="alertdialog"
      onClose={() => onAnswer()}
      onSubmit={() => (reason.trim() ? onAnswer({ reason: reason.trim() }) : setTried(true))}
      footer={footer}
    >
      {needsApproval && <p>{mayOverride ? t.approvalForAdmin : t.approval}</p>}
      <ObjectionList {...objections} />
      {mayOverride && (
        <TextField
          label={t.reason}
          description={t.reasonHelp}
          error={hasTried && !reason.trim() ? t.reasonRequired : undefined}
          value={reason}
          onChange={setReason}
          inputProps={{ maxLength: 500 }}
          autoFocus
        />
      )}
    </Dialog>
  );
}
