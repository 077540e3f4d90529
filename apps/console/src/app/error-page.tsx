import type { ErrorComponentProps } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { useMessages } from "../i18n/locale.ts";
import { ErrorState } from "../ui/error-state.tsx";
import { Page } from "../ui/page.tsx";
import { messages } from "./messages.ts";

export function ErrorPage({ error }: ErrorComponentProps): ReactElement {
  const t = useMessages(messages);
  return (
    <Page title={t.pageFailed}>
      <ErrorState error={error} onRetry={() => location.reload()} />
    </Page>
  );
}
