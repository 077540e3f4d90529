import type { ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import type { PoolEntry } from "./inventory-draft.ts";
import { messages } from "./messages.ts";

/** Says that a pool is about to be removed, and what others have done to it meanwhile. */
export function PoolNotice({
  entry: { state, elsewhere },
  onKeep,
}: {
  entry: PoolEntry;
  onKeep: () => void;
}): ReactNode {
  const t = useMessages(messages);
  const keep = (
    <Button size="sm" onPress={onKeep}>
      {t.keepPool}
    </Button>
  );
  return (
    <>
      {state === "removed" && (
        <Callout tone="warning" actions={keep}>
          {t.willBeRemoved}
        </Callout>
      )}
      {elsewhere && state !== "saved" && (
        <Callout tone={elsewhere === "merged" ? "neutral" : "warning"}>{t.elsewhere[elsewhere]}</Callout>
      )}
    </>
  );
}
