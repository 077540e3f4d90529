import { useNavigate, useSearch } from "@tanstack/react-router";

export type PageSearch = Partial<Record<string, string>>;

/** With `push`, Back undoes the change. */
type ChangeSearch = (fields: PageSearch, options?: { push?: boolean }) => void;

/** A page's choices live in its address, so that a link to it shows the same thing. */
export function usePageSearch(): [search: PageSearch, change: ChangeSearch] {
  const navigate = useNavigate();
  const change: ChangeSearch = (fields, { push } = {}) =>
    void navigate({
      to: ".",
      search: (search: PageSearch) => ({ ...search, ...fields }),
      replace: !push,
      resetScroll: false,
    });
  return [useSearch({ strict: false }), change];
}
