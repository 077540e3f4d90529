import type { ErrorComponentProps } from "@tanstack/react-router";
import { Compass } from "lucide-react";
import type { ReactElement } from "react";
import { useMessages } from "../i18n/locale.ts";
import { ButtonLink } from "../ui/button-link.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { ErrorState } from "../ui/error-state.tsx";
import { Page } from "../ui/page.tsx";
import { messages } from "./messages.ts";

export function NotFoundPage(): ReactElement {
  const t = useMessages(messages);
  return (
    <Page title={t.notFound}>
      <EmptyState icon={Compass} title={t.nothingHere} className="card">
        <ButtonLink to="/">{t.goToRules}</ButtonLink>
      </EmptyState>
    </Page>
  );
}

export function ErrorPage({ error }: ErrorComponentProps): ReactElement {
  const t = useMessages(messages);
  return (
    <Page title={t.pageFailed}>
      <ErrorState error={error} onRetry={() => location.reload()} />
    </Page>
  );
}
