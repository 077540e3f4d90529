import { useQuery } from "@tanstack/react-query";
import type { Attention, AttentionItem } from "@usher/server/contract";
import { CircleCheck } from "lucide-react";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Callout } from "../../../ui/callout.tsx";
import { Card } from "../../../ui/card.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { Page } from "../../../ui/page.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { attentionQuery } from "./attention-api.ts";
import { badgeMessages } from "./badge-messages.ts";
import { ItemRow } from "./item-row.tsx";
import { messages } from "./messages.ts";

function Rows({ items }: { items: AttentionItem[] }): ReactElement {
  return (
    <ul className="divide-y">
      {items.map((item) => (
        <ItemRow key={`${item.code} ${item.subject}`} {...item} />
      ))}
    </ul>
  );
}

function Lists({ items, snoozed, omitted, unchecked }: Attention): ReactElement {
  const t = useMessages(messages);
  const { number } = useFormat();
  const leftOut = omitted.map(({ code, count }) => `${t.codes[code][0]} (${number(count)})`);
  return (
    <>
      {unchecked.length > 0 && (
        <Callout tone="warning">{t.unchecked(unchecked.map((code) => t.codes[code][0]).join(", "))}</Callout>
      )}
      {items.length > 0 && (
        <Card flush>
          <Rows items={items} />
        </Card>
      )}
      {items.length + unchecked.length === 0 && (
        <Card flush>
          <EmptyState icon={CircleCheck} title={t.nothing} description={t.nothingHint} />
        </Card>
      )}
      {leftOut.length > 0 && <Callout tone="neutral">{t.omitted(leftOut.join(", "))}</Callout>}
      {snoozed.length > 0 && (
        <Card flush title={t.snoozed} description={t.snoozedHint}>
          <Rows items={snoozed} />
        </Card>
      )}
    </>
  );
}

export function AttentionPage(): ReactElement {
  const t = useMessages(messages);
  const { title } = useMessages(badgeMessages);
  return (
    <Page title={title} description={t.description}>
      <QueryState query={useQuery(attentionQuery)}>{(attention) => <Lists {...attention} />}</QueryState>
    </Page>
  );
}
