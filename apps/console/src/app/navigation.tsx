import { Link, useNavigate } from "@tanstack/react-router";
import { MenuIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { useMessages } from "../i18n/locale.ts";
import { Button } from "../ui/button.tsx";
import { cx } from "../ui/cx.ts";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { messages } from "./messages.ts";
import { useSections } from "./sections.ts";

/** The five sections: a row of links where they fit, and otherwise a menu that says what each holds. */
export function SectionLinks(): ReactElement {
  const t = useMessages(messages);
  const navigate = useNavigate();
  const { sections, section: current } = useSections();
  const trigger = (
    <Button variant="ghost" icon={MenuIcon} className="px-2 text-ink md:hidden">
      {current ? t.sections[current.name] : t.menu}
    </Button>
  );
  return (
    <nav aria-label={t.navigation} className="flex flex-1 items-center gap-1">
      <Menu
        trigger={trigger}
        placement="bottom start"
        selectionMode="single"
        selectedKeys={current ? [current.name] : []}
      >
        {sections.map(({ name, pages }) => (
          <MenuItem
            key={name}
            id={name}
            description={pages.map((page) => t.pages[page.name]).join(" · ")}
            onAction={() => navigate({ to: pages[0].to })}
          >
            {t.sections[name]}
          </MenuItem>
        ))}
      </Menu>
      {sections.map(({ name, pages }) => (
        <Link
          key={name}
          to={pages[0].to}
          title={pages.map((page) => t.pages[page.name]).join(" · ")}
          aria-current={name === current?.name || undefined}
          className={cx(
            "button h-7 px-2.5 max-md:hidden",
            name === current?.name ? "bg-sunken text-ink" : "button-ghost",
          )}
        >
          {t.sections[name]}
        </Link>
      ))}
    </nav>
  );
}

/** The pages of the section on screen. They scroll away with the page, which leaves the editor its height. */
export function PageLinks(): ReactNode {
  const t = useMessages(messages);
  const { section, page: current } = useSections();
  if (!section) return null;
  return (
    <nav aria-label={t.thisSection} className="flex flex-wrap gap-x-5 border-b bg-surface px-4 lg:px-6 print:hidden">
      {section.pages.map(({ name, to }) => (
        <Link
          key={name}
          to={to}
          aria-current={name === current?.name ? "page" : undefined}
          className={cx(
            "-mb-px flex h-9 items-center border-b-2 font-medium -outline-offset-2",
            name === current?.name ? "border-accent" : "border-transparent text-muted hover:text-ink",
          )}
        >
          {t.pages[name]}
        </Link>
      ))}
    </nav>
  );
}
