import { Outlet } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { useLayoutEffect } from "react";
import { I18nProvider } from "react-aria-components";
import { useSessionExpired } from "../api/client.ts";
import { FindButton } from "../features/find/find-button.tsx";
import { AttentionBadge } from "../features/monitor/attention/attention-badge.tsx";
import { DraftDialogs } from "../features/policy/draft/draft-dialogs.tsx";
import { LANGUAGE_TAGS, useLocale, useMessages } from "../i18n/locale.ts";
import { onDemand } from "../ui/on-demand.tsx";
import { Toasts } from "../ui/toast.tsx";
import { AccountMenu } from "./account-menu.tsx";
import { messages } from "./messages.ts";
import { PageLinks, SectionLinks } from "./navigation.tsx";
import { LanguageMenu, ThemeMenu } from "./preference-menus.tsx";

const ExpiredSession = onDemand(async () => (await import("./sign-in/expired-session.tsx")).ExpiredSession);

export function Root(): ReactElement {
  const locale = useLocale();
  useLayoutEffect(() => {
    document.documentElement.lang = locale;
  }, [locale]);
  return (
    <I18nProvider locale={LANGUAGE_TAGS[locale]}>
      <Outlet />
      <DraftDialogs />
      <Toasts />
    </I18nProvider>
  );
}

export function Layout(): ReactElement {
  const t = useMessages(messages);
  const isExpired = useSessionExpired();
  return (
    <>
      <header className="sticky top-0 z-30 flex h-12 items-center gap-1 border-b bg-surface px-4 lg:px-6 print:hidden">
        <a href="#main" className="button button-primary absolute -top-12 left-4 focus:top-2">
          {t.skipToContent}
        </a>
        <span className="mr-1 flex shrink-0 items-center gap-2 text-base font-semibold tracking-tight lg:mr-4">
          <img src="/favicon.svg" alt="" className="size-5.5" />
          <span className="max-lg:sr-only">Usher</span>
        </span>
        <SectionLinks />
        <FindButton />
        <AttentionBadge />
        <LanguageMenu />
        <ThemeMenu />
        <AccountMenu />
      </header>
      <PageLinks />
      <main id="main" tabIndex={-1} className="outline-none">
        {isExpired && <ExpiredSession />}
        <Outlet />
      </main>
    </>
  );
}
