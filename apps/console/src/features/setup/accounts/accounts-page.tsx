import { Lock } from "lucide-react";
import type { ReactElement } from "react";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { Page } from "../../../ui/page.tsx";
import { messages } from "./messages.ts";
import { PeopleCard } from "./people-card.tsx";
import { TokensCard } from "./tokens-card.tsx";

export function AccountsPage(): ReactElement {
  const t = useMessages(messages);
  return (
    <Page title={t.title} description={t.description}>
      {useCan("admin") ? (
        <>
          <PeopleCard />
          <TokensCard />
        </>
      ) : (
        <EmptyState icon={Lock} title={t.adminsOnly} description={t.askAnAdmin} className="card" />
      )}
    </Page>
  );
}
