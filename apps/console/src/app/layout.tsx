import { Link, Outlet, useLocation } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { useSessionExpired } from "../api/client.ts";
import { useCan } from "../api/session.ts";
import { useMessages } from "../i18n/locale.ts";
import { cx } from "../ui/cx.ts";
import { onDemand } from "../ui/on-demand.tsx";
import { AccountMenu } from "./account-menu.tsx";
import { messages } from "./messages.ts";
import { LanguageMenu, ThemeMenu } from "./preference-menus.tsx";

const ExpiredSession = onDemand(async () => (await import("../features/sign-in/expired-session.tsx")).ExpiredSession);

const SECTIONS = [
  { name: "rules", to: "/", paths: /^\/($|rules|reservations)/ },
  { name: "lists", to: "/lists", paths: /^\/lists/ },
  { name: "servers", to: "/servers", paths: /^\/servers/ },
  { name: "simulator", to: "/simulator", paths: /^\/simulator/ },
  { name: "advice", to: "/advice", paths: /^\/advice/ },
  { name: "usage", to: "/usage", paths: /^\/usage/ },
  { name: "live", to: "/live", paths: /^\/live/ },
  { name: "proposals", to: "/proposals", paths: /^\/proposals/ },
  { name: "checks", to: "/checks", paths: /^\/checks/ },
  { name: "history", to: "/history", paths: /^\/history/ },
  { name: "start", to: "/start", paths: /^\/start/ },
  { name: "limiter", to: "/limiter", paths: /^\/limiter/ },
  { name: "accounts", to: "/accounts", paths: /^\/accounts/ },
] as const;

/** On a narrow screen the sections scroll sideways. */
function reveal(link: HTMLElement | null): void {
  link?.scrollIntoView({ block: "nearest", inline: "center" });
}

function Navigation(): ReactElement {
  const t = useMessages(messages);
  const pathname = useLocation({ select: (location) => location.pathname });
  const isAdmin = useCan("admin");
  return (
    <nav aria-label={t.navigation} className="flex min-w-0 flex-1 items-center overflow-x-auto p-1 xl:gap-1">
      {SECTIONS.filter(({ name }) => isAdmin || name !== "accounts").map(({ name, to, paths }) => (
        <Link
          key={name}
          to={to}
          ref={paths.test(pathname) ? reveal : undefined}
          className={cx("button h-7 px-2 xl:px-2.5", paths.test(pathname) ? "bg-sunken text-ink" : "button-ghost")}
        >
          {t.sections[name]}
        </Link>
      ))}
    </nav>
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
        <Navigation />
        <LanguageMenu />
        <ThemeMenu />
        <AccountMenu />
      </header>
      <main id="main" tabIndex={-1} className="outline-none">
        {isExpired && <ExpiredSession />}
        <Outlet />
      </main>
    </>
  );
}
