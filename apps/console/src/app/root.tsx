import { Outlet } from "@tanstack/react-router";
import { type ReactElement, useLayoutEffect } from "react";
import { I18nProvider } from "react-aria-components";
import { DraftDialogs } from "../features/policy/draft/draft-dialogs.tsx";
import { LANGUAGE_TAGS, useLocale } from "../i18n/locale.ts";
import { Toasts } from "../ui/toast.tsx";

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
