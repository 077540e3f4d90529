import type { Check } from "@usher/engine";
import { checkSchema, type Locale, poolLabel, serverNamer, type Validated, validate } from "@usher/engine";
import type { Answer } from "@usher/server/contract";
import type { SimulatedRequest } from "@usher/simulator";
import { ShieldCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCan } from "../../../api/session.ts";
import { describePath } from "../../../i18n/field-names.ts";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { toastError } from "../../../ui/toast.tsx";
import type { DryRunRequest } from "../../policy/dry-run/use-dry-run.ts";
import { CheckDialog } from "./check-dialog.tsx";
import { messages } from "./messages.ts";

function suggestId({ feature, user }: SimulatedRequest, { outcome, server }: Answer): string {
  const ending =
    server === undefined ? (outcome === "PolicyDenied" ? "denied" : "refused") : `on-${serverNamer([server])(server)}`;
  const words = `${feature} ${user} ${ending}`.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return words
    .join("-")
    .replace(/^baseline-/, "")
    .slice(0, 64);
}

/** A check that expects what the dry run showed. */
function checkFromDryRun({ scenario, index, result }: DryRunRequest, locale: Locale): Validated<Check> {
  const requests = scenario.requests.slice(0, index + 1);
  const asked = new Set(requests.map(poolLabel));
  for (const { vendor, draws = [] } of scenario.pools.filter((pool) => asked.has(poolLabel(pool))))
    for (const { feature } of draws) asked.add(poolLabel({ vendor, feature }));
  const { outcome, server } = result;
  const check = {
    id: suggestId(requests[index] as SimulatedRequest, result),
    expect: outcome === "Admitted" ? { outcome, server } : { outcome },
    start: scenario.start,
    timeZone: scenario.timeZone,
    pools: scenario.pools.filter((pool) => asked.has(poolLabel(pool))),
    spent: scenario.spent?.length ? scenario.spent : undefined,
    requests,
  };
  return validate(checkSchema, check, locale);
}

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
