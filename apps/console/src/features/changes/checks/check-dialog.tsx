import { useMutation } from "@tanstack/react-query";
import { addressOf, type Check, checkSchema, type Expectation, poolLabel, validate } from "@usher/engine";
import { describeCheck } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { ApiError } from "../../../api/api-error.ts";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { CancelButton } from "../../../ui/cancel-button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { Select } from "../../../ui/select.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { toast } from "../../../ui/toast.tsx";
import { draftEdits, type Seen } from "../../policy/draft/edits.ts";
import { AddToProposal } from "../../policy/draft/propose/add-to-proposal.tsx";
import { saveEdits } from "../../policy/draft/save-edits.ts";
import { messages } from "./messages.ts";

interface CheckDialogProps {
  initial: Check;
  /** Of the saved check, where one is being edited. */
  version?: number;
  onClose: () => void;
}

function serversToChoose({ pools, requests, expect }: Check): string[] {
  const asked = requests.slice(-1).map(poolLabel)[0];
  const addresses = pools.find((pool) => poolLabel(pool) === asked)?.servers.map(addressOf) ?? [];
  return [...new Set("server" in expect && expect.server ? [...addresses, expect.server] : addresses)];
}

export function CheckDialog({ initial, version, onClose }: CheckDialogProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const [check, setCheck] = useState(initial);
  const [seen, setSeen] = useState<Seen | undefined>(
    version === undefined ? undefined : { document: initial, version },
  );
  const edits = draftEdits("check", seen, check);
  const save = useMutation({
    mutationFn: () =>
      saveEdits(edits, {
        refusesTakenId: true,
        onProposed: onClose,
        onRebased(rebased) {
          const [first] = rebased;
          setSeen(first?.base && first.version ? { document: first.base, version: first.version } : undefined);
          const value = rebased.at(-1)?.value;
          if (value) setCheck(value as Check);
          else onClose();
        },
      }),
    onSuccess(saved) {
      if (!saved) return;
      toast(t.saved(check.id));
      onClose();
    },
  });

  function change(fields: Partial<Check>): void {
    setCheck({ ...check, ...fields });
    save.reset();
  }

  const choices: [Expectation, string][] = [
    ...serversToChoose(initial).map((server): [Expectation, string] => [
      { outcome: "Admitted", server },
      t.landOn(server),
    ]),
    ...Object.entries(t.outcomes).map(([outcome, label]): [Expectation, string] => [{ outcome } as Expectation, label]),
  ];
  const idError =
    save.error instanceof ApiError
      ? save.error.errors.find(({ path }) => /^edits\.\d+\.(value\.)?id$/.test(path))
      : undefined;

  return (
    <Dialog
      title={version === undefined ? t.keep : t.editTitle}
      onClose={onClose}
      onSubmit={() => save.isPending || save.mutate()}
      footer={
        <>
          <CancelButton onPress={onClose} />
          <AddToProposal
            edits={validate(checkSchema, check).ok ? edits : undefined}
            title={check.id}
            onAdded={onClose}
          />
          <Button type="submit" variant="primary" isPending={save.isPending}>
            {t.save}
          </Button>
        </>
      }
    >
      <Callout title={describeCheck(check, locale)}>{t.keepHelp}</Callout>
      <Select
        label={t.must}
        value={JSON.stringify(check.expect)}
        onChange={(value) => change({ expect: JSON.parse(value) })}
        options={choices.map(([expect, label]) => ({ value: JSON.stringify(expect), label }))}
      />
      <TextField label={t.id} value={check.id} onChange={(id) => change({ id })} error={idError?.message} />
      <TextField
        label={t.why}
        value={check.description ?? ""}
        onChange={(description) => change({ description: description || undefined })}
      />
      {save.isError && !idError && <ErrorState error={save.error} />}
    </Dialog>
  );
}
