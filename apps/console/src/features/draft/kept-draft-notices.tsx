import type { ReactElement } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { useFormat } from "../../i18n/use-format.ts";
import { Button } from "../../ui/button.tsx";
import { Callout } from "../../ui/callout.tsx";
import type { FollowedDraft } from "./kept-draft.ts";
import { isSame } from "./merge.ts";
import { messages } from "./messages.ts";

interface KeptDraftNoticesProps<Value> {
  kept: FollowedDraft<Value>;
  /** For a page that holds its draft outside `kept`, and must be given the one that was taken up. */
  onTakeUp?: (value: Value) => void;
}

export function KeptDraftNotices<Value>({ kept, onTakeUp }: KeptDraftNoticesProps<Value>): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const { value, restoredAtMs, isStored, others } = kept;
  return (
    <>
      {!isStored && <Callout tone="warning">{t.noRoom}</Callout>}
      {restoredAtMs !== undefined && <Callout tone="neutral">{t.restored(format.dateTime(restoredAtMs))}</Callout>}
      {others
        .filter((other) => !isSame(other.value, value))
        .map((other) => {
          function takeUp(): void {
            kept.takeUp(other);
            onTakeUp?.(other.value);
          }
          const actions = (
            <>
              {/* It would take the place of this tab's own. */}
              <Button size="sm" isDisabled={value !== undefined} onPress={takeUp}>
                {t.takeUp}
              </Button>
              <Button size="sm" variant="ghost" onPress={() => kept.discardOther(other)}>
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
