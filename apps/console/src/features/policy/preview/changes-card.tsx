import type { DescribedChange, Preview } from "@usher/server/contract";
import { type ReactElement, type ReactNode, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Card } from "../../../ui/card.tsx";
import { ItemLinks } from "../../../ui/item-links.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { ChangeList, type DiffView, type MoreChanges, ViewSwitch } from "./change-list.tsx";
import { messages } from "./messages.ts";

interface ChangesCardProps {
  preview: Preview;
  more: MoreChanges;
  renderActions?: (change: DescribedChange) => ReactNode;
}

/** A preview's changes as sentences, and the rules that change because a list does. */
export function ChangesCard({ preview: { changes, counts, listUsers }, ...rest }: ChangesCardProps): ReactElement {
  const t = useMessages(messages);
  const { number } = useFormat();
  const [view, setView] = useState<DiffView>("sentences");
  return (
    <Card
      flush
      title={t.counts(number(counts.added), number(counts.changed), number(counts.removed))}
      actions={<ViewSwitch size="sm" value={view} onChange={setView} />}
    >
      <ChangeList changes={changes} view={view} {...rest} />
      {[...new Set(listUsers.map(({ list }) => list))].map((list) => (
        <div key={list} className="flex flex-col gap-1 border-t px-4 py-2.5">
          <p className="font-medium wrap-anywhere">{t.changedByList(list)}</p>
          <ItemLinks items={listUsers.filter((user) => user.list === list)} />
        </div>
      ))}
    </Card>
  );
}
