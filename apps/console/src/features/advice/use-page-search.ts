import { useNavigate, useSearch } from "@tanstack/react-router";

export type PageSearch = Partial<Record<string, string>>;

/** A page's choices live in its address, so that a link to it shows the same thing. */
export function usePageSearch(): [search: PageSearch, change: (fields: PageSearch) => void] {
  const navigate = useNavigate();
  const change = (fields: PageSearch): void =>
    void navigate({
      to: ".",
      search: (search: PageSearch) => ({ ...search, ...fields }),
      replace: true,
      resetScroll: false,
    });
  return [useSearch({ strict: false }), change];
}
