import type { Check } from "@usher/engine";
import { ShieldCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCan } from "../../../api/session.ts";
import { describePath } from "../../../i18n/field-names.ts";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { toastError } from "../../../ui/toast.tsx";
import type { DryRunRequest } from "../../policy/dry-run/use-dry-run.ts";
import { CheckDialog } from "./check-dialog.tsx";
import { checkFromDryRun } from "./check-from-dry-run.ts";
import { messages } from "./messages.ts";

export function KeepCheckButton(picked: DryRunRequest): ReactNode {
  const t = useMessages(messages);
  const locale = useLocale();
  const [check, setCheck] = useState<Check>();
  const canEdit = useCan("editor");

  function open(): void {
    const made = checkFromDryRun(picked, locale);
    if (made.ok) setCheck(made.value);
    else toastError(made.errors.map(({ path, message }) => `${describePath(path, locale)}: ${message}`)[0]);
  }

  return (
    <>
      {canEdit && (
        <Button size="sm" icon={ShieldCheck} onPress={open}>
          {t.keep}
        </Button>
      )}
      {check && <CheckDialog initial={check} onClose={() => setCheck(undefined)} />}
    </>
  );
}
