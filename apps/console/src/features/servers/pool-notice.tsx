import type { ReactNode } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { Callout } from "../../ui/callout.tsx";
import { JsonBlock } from "../../ui/code-block.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { dropEdits, setEdit } from "./edits-store.ts";
import { editOf, type PoolEntry } from "./inventory-edits.ts";
import { messages } from "./messages.ts";

/** Says that a pool is about to be removed, or that someone else has changed it, and offers the ways on. */
export function PoolNotice({ entry }: { entry: PoolEntry }): ReactNode {
  const t = useMessages(messages);
  const { key, state, stored, edit } = entry;
  if (state === "removed") {
    const keep = (
      <Button size="sm" onPress={() => setEdit(key, editOf(entry, {}))}>
        {t.keepPool}
      </Button>
    );
    return (
      <Callout tone="warning" actions={keep}>
        {t.willBeRemoved}
      </Callout>
    );
  }
  if (state !== "conflict" || !edit) return null;

  const choices = (
    <>
      <Button size="sm" onPress={() => dropEdits({ [key]: edit })}>
        {t.takeTheirs}
      </Button>
      <Button size="sm" onPress={() => setEdit(key, { ...edit, base: stored })}>
        {t.keepMine}
      </Button>
    </>
  );
  return (
    <>
      <Callout tone="danger" actions={choices}>
        {stored ? t.changedMeanwhile : t.removedMeanwhile}
      </Callout>
      {stored && (
        <Disclosure title={t.theirVersion}>
          <JsonBlock label={t.theirVersion} value={stored} />
        </Disclosure>
      )}
    </>
  );
}
