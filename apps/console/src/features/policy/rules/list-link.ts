import type { ListFilter } from "./list-items.ts";

let lastFilter: ListFilter = {};

export function rememberFilter(filter: ListFilter): void {
  lastFilter = filter;
}

/** The way back to the list, with the search that it was left with. It scrolls to the given item, and marks it. */
export function rulesListLink(item?: { kind: string; id: string }): {
  to: "/";
  search: ListFilter;
  resetScroll: boolean;
} {
  return { to: "/", search: { ...lastFilter, show: item && `${item.kind}:${item.id}` }, resetScroll: !item };
}
