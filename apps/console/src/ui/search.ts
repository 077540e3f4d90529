import { useNavigate } from "@tanstack/react-router";
import { DOCUMENT_KINDS } from "@usher/engine";

/** Any text. None is read as JSON, so that a rule called `007` or `true` stays what it is. */
const TEXT = null;

const DRAFT = { proposal: TEXT, edit: TEXT };
const SIZING = { workload: TEXT, percentile: TEXT, waitMs: TEXT, desktopPercentile: TEXT };

/** The search parameters of each page, with the values that each may have. */
export const SEARCH = {
  signIn: { next: TEXT, error: TEXT },
  rules: { q: TEXT, status: TEXT, action: TEXT, disabled: ["hidden"], fired: ["never"], show: TEXT },
  editor: { ...DRAFT, from: TEXT, template: TEXT, document: TEXT },
  options: { vendor: TEXT },
  lists: { q: TEXT },
  listEditor: DRAFT,
  proposals: { state: ["active", "applied", "closed"] },
  history: { q: TEXT, kind: DOCUMENT_KINDS, id: TEXT, view: ["json"] },
  simulator: { scenario: TEXT, workload: TEXT, run: TEXT },
  advice: {
    ...SIZING,
    pool: TEXT,
    topic: ["seats", "rules"],
    demand: ["50", "75", "90", "100", "110", "125", "150", "200", "300"],
  },
  live: { q: TEXT, decision: TEXT },
  pool: SIZING,
  usage: {
    workload: TEXT,
    run: TEXT,
    side: ["draft"],
    from: TEXT,
    to: TEXT,
    project: TEXT,
    user: TEXT,
    group: TEXT,
    pool: TEXT,
    server: TEXT,
  },
  servers: { pool: TEXT, proposal: TEXT },
} as const;

export type PageName = keyof typeof SEARCH;
type ValueOf<Allowed> = Allowed extends readonly (infer Value)[] ? Value : string;

export type SearchOf<Name extends PageName> = {
  -readonly [Key in keyof (typeof SEARCH)[Name]]?: ValueOf<(typeof SEARCH)[Name][Key]>;
};

/** A route's `validateSearch`. A value that is not allowed counts as left out. Zod would add to the first load. */
export function searchValidator<Name extends PageName>(page: Name): (given: Record<string, unknown>) => SearchOf<Name> {
  const parameters: [string, readonly unknown[] | null][] = Object.entries(SEARCH[page]);
  return (given) =>
    Object.fromEntries(
      parameters.map(([key, allowed]) => [
        key,
        allowed === TEXT || allowed.includes(given[key]) ? given[key] : undefined,
      ]),
    ) as SearchOf<Name>;
}

/** A page's choices live in its address, so that a link to it shows the same thing. With `push`, Back undoes the change. */
export function useChangeSearch<Name extends PageName>(): (
  fields: SearchOf<Name>,
  options?: { push?: boolean },
) => void {
  const navigate = useNavigate();
  return (fields, { push } = {}) =>
    void navigate({ to: ".", search: (search) => ({ ...search, ...fields }), replace: !push, resetScroll: false });
}
