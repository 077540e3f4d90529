import { Link, Outlet, useLocation, useNavigate } from "@tanstack/react-router";
import { MenuIcon } from "lucide-react";
import type { ReactElement } from "react";
import { useSessionExpired } from "../api/client.ts";
import { useCan } from "../api/session.ts";
import { useMessages } from "../i18n/locale.ts";
import { Button } from "../ui/button.tsx";
import { cx } from "../ui/cx.ts";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { AccountMenu } from "./account-menu.tsx";
import { messages } from "./messages.ts";
import { LanguageMenu, ThemeMenu } from "./preference-menus.tsx";

const ExpiredSession = onDemand(
  async () => (await import("../features/setup/sign-in/expired-session.tsx")).ExpiredSession,
);

const SECTIONS = [
  { name: "rules", to: "/", paths: /^\/($|rules|reservations|options)/ },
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

/** A row of links where they fit, and otherwise a menu. */
function Navigation(): ReactElement {
  const t = useMessages(messages);
  const navigate = useNavigate();
  const pathname = useLocation({ select: (location) => location.pathname });
  const isAdmin = useCan("admin");
  const sections = SECTIONS.filter(({ name }) => isAdmin || name !== "accounts");
  const current = sections.find(({ paths }) => paths.test(pathname));
  const trigger = (
    <Button variant="ghost" icon={MenuIcon} className="text-ink xl:hidden">
      {current ? t.sections[current.name] : t.pages}
    </Button>
  );
  return (
    <nav aria-label={t.navigation} className="flex min-w-0 flex-1 items-center overflow-x-auto p-1 2xl:gap-1">
      <Menu
        trigger={trigger}
        placement="bottom start"
        selectionMode="single"
        selectedKeys={current ? [current.name] : []}
      >
        {sections.map(({ name, to }) => (
          <MenuItem key={name} id={name} onAction={() => navigate({ to })}>
            {t.sections[name]}
          </MenuItem>
        ))}
      </Menu>
      {sections.map(({ name, to }) => (
        <Link
          key={name}
          to={to}
          className={cx(
            "button h-7 px-2 max-xl:hidden",
            name === current?.name ? "bg-sunken text-ink" : "button-ghost",
          )}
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
