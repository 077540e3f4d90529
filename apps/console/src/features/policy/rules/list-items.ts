import {
  describeReservation,
  describeRule,
  escapeControls,
  type Locale,
  type Reservation,
  type Rule,
  type ServerNamer,
  statusAt,
} from "@usher/engine";
import type { ItemMeta } from "@usher/server/contract";
import type { SearchOf } from "../../../ui/search.ts";
import type { Activity } from "./activity.ts";

export type ListItem = { meta: ItemMeta } & (
  | { kind: "rule"; document: Rule }
  | { kind: "reservation"; document: Reservation }
);

/** As it is kept in the URL. */
/**
 * `action` is an action's kind, or `Reservation`. `fired` keeps those that matched no live request in the last seven
 * days. `show` is the key of an item that is listed whatever the rest says, as after a save.
 */
export type ListFilter = SearchOf<"rules">;

export type Describer = (item: ListItem) => string;

/** In running order: reservations are weighed once the rules have run. */
export function listItems(
  rules: { rules: Rule[]; meta: ItemMeta[] },
  reservations: { reservations: Reservation[]; meta: ItemMeta[] },
): ListItem[] {
  return [
    ...rules.rules.map((document, at): ListItem => ({ kind: "rule", document, meta: rules.meta[at] as ItemMeta })),
    ...reservations.reservations.map(
      (document, at): ListItem => ({ kind: "reservation", document, meta: reservations.meta[at] as ItemMeta }),
    ),
  ];
}

export function itemKey({ kind, document }: ListItem): `${ListItem["kind"]}:${string}` {
  return `${kind}:${document.id}`;
}

export function actionKinds(item: ListItem): (Rule["then"][number]["kind"] | "Reservation")[] {
  return item.kind === "rule" ? [...new Set(item.document.then.map(({ kind }) => kind))] : ["Reservation"];
}

function remembered(compute: Describer): Describer {
  const texts = new WeakMap<object, string>();
  return (item) => {
    const text = texts.get(item.document) ?? compute(item);
    texts.set(item.document, text);
    return text;
  };
}

/** Makes a sentence only when it is shown or searched, and only once. */
export function createDescriber(locale: Locale, shorten: ServerNamer): Describer {
  return remembered((item) =>
    escapeControls(
      item.kind === "rule" ? describeRule(item.document, locale, shorten) : describeReservation(item.document, locale),
    ),
  );
}

function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}

const NOT_CONTENT = new Set(["type", "fact", "op", "ruleSet"]);

function textIn(node: unknown): string {
  if (typeof node !== "object" || node === null) return typeof node === "string" ? `${node}\n` : "";
  let text = "";
  for (const [key, value] of Object.entries(node)) if (!NOT_CONTENT.has(key)) text += textIn(value);
  return text;
}

/** A sentence shortens long lists and host names, so the document's own values are searched as well. */
export function createSearchText(describe: Describer): Describer {
  return remembered((item) => fold(textIn(item.document) + describe(item)));
}

interface FilterContext {
  searchText: Describer;
  now: number;
  activity?: Activity;
}

export function filterItems(
  items: ListItem[],
  filter: ListFilter,
  { searchText, now, activity }: FilterContext,
): ListItem[] {
  const words = fold(filter.q ?? "")
    .split(/\s+/)
    .filter(Boolean);
  const passes = (item: ListItem): boolean =>
    (filter.fired !== "never" || !activity || !(item.meta.builtIn || activity[itemKey(item)])) &&
    (filter.disabled !== "hidden" || item.document.enabled) &&
    (!filter.status || statusAt(item.document, now) === filter.status) &&
    (!filter.action || actionKinds(item).some((action) => action === filter.action)) &&
    words.every((word) => searchText(item).includes(word));
  return items.filter(passes);
}
