import { type LinkProps, useLocation } from "@tanstack/react-router";
import { useCan } from "../api/session.ts";
import type { messages } from "./messages.ts";

type Words = typeof messages.en;

interface SectionPage {
  name: keyof Words["pages"];
  to: NonNullable<LinkProps["to"]>;
  /** The first parts of other addresses that count as this page. */
  includes?: string[];
  isForAdmins?: boolean;
}

interface Section {
  name: keyof Words["sections"];
  /** The section opens on the first. */
  pages: [SectionPage, ...SectionPage[]];
}

const SECTIONS: Section[] = [
  {
    name: "policy",
    pages: [
      { name: "rules", to: "/", includes: ["/rules", "/reservations"] },
      { name: "lists", to: "/lists" },
      { name: "options", to: "/options" },
      { name: "limiter", to: "/limiter" },
    ],
  },
  {
    name: "changes",
    pages: [
      { name: "proposals", to: "/proposals" },
      { name: "checks", to: "/checks" },
      { name: "history", to: "/history" },
    ],
  },
  {
    name: "plan",
    pages: [
      { name: "simulator", to: "/simulator" },
      { name: "advice", to: "/advice" },
    ],
  },
  {
    name: "monitor",
    pages: [
      { name: "live", to: "/live", includes: ["/pools"] },
      { name: "usage", to: "/usage" },
      { name: "attention", to: "/attention" },
    ],
  },
  {
    name: "setup",
    pages: [
      { name: "start", to: "/start" },
      { name: "servers", to: "/servers" },
      { name: "accounts", to: "/accounts", isForAdmins: true },
    ],
  },
];

interface Navigation {
  sections: Section[];
  /** Both are missing at an address that belongs to no section. */
  section?: Section;
  page?: SectionPage;
}

/** The sections with the pages that this person may open, and which of them is on screen. */
export function useSections(): Navigation {
  const isAdmin = useCan("admin");
  const firstPart = useLocation({ select: ({ pathname }) => `/${pathname.split("/")[1]}` });
  const sections = SECTIONS.map(
    ({ name, pages: [first, ...rest] }): Section => ({
      name,
      pages: [first, ...rest.filter(({ isForAdmins }) => isAdmin || !isForAdmins)],
    }),
  );
  const isOnScreen = ({ to, includes = [] }: SectionPage): boolean => [to, ...includes].includes(firstPart);
  const section = sections.find(({ pages }) => pages.some(isOnScreen));
  return { sections, section, page: section?.pages.find(isOnScreen) };
}
