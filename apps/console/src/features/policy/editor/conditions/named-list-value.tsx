import { Link } from "@tanstack/react-router";
import { isListReference, listsUsedBy, type NamedList, takesList } from "@usher/engine";
import { type ReactElement, useContext, useMemo } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { ChipsField } from "../../../../ui/chips-field.tsx";
import { ComboBox } from "../../../../ui/combo-box.tsx";
import { onDemand } from "../../../../ui/on-demand.tsx";
import { draftEdits } from "../../draft/edits.ts";
import { messages } from "../messages.ts";
import { blankValue, type Comparison, settled } from "../model/comparison.ts";
import { listsInReach, ownLists, withAlongside } from "../model/draft-edits.ts";
import { toDocument } from "../model/rule-draft.ts";
import type { FieldKey } from "../review/field-key.ts";
import { SiteContext, useDraftPart, useEditor } from "../state/editor-context.ts";
import type { ValueProps } from "./use-comparison.ts";

const NewListDialog = onDemand(async () => (await import("./new-list-dialog.tsx")).NewListDialog);

const MOST_VALUES_SHOWN = 5;

/** The lists that are written in the draft, and all that it can use. */
function useLists(): { fresh: NamedList[]; all: NamedList[] } {
  const { lists } = useContext(SiteContext);
  const alongside = useDraftPart((draft) => draft.alongside);
  return useMemo(
    () => ({ fresh: ownLists({ alongside }), all: listsInReach({ alongside }, lists) }),
    [alongside, lists],
  );
}

function useSetList(field: FieldKey): (list: NamedList) => void {
  const { store } = useEditor();
  return (list) => store.replace(withAlongside(store.draft, draftEdits("list", undefined, list)), field);
}

/** The value of a comparison that names a list. One that is new in this draft is edited in place. */
export function NamedListValue({ comparison: { value }, field, onChange, ...notes }: ValueProps): ReactElement {
  const t = useMessages(messages).lists;
  const { fresh, all } = useLists();
  const setList = useSetList(field);
  const id = isListReference(value) ? value.list : "";
  const list = all.find((each) => each.id === id);
  const { listProposals } = useContext(SiteContext);
  const options = useMemo(
    () =>
      all.map((each) => {
        const proposal = listProposals?.get(each.id);
        const description = each.description ?? t.size(each.values.length);
        return {
          value: each.id,
          description: proposal ? `${t.proposedIn(proposal.title)} · ${description}` : description,
        };
      }),
    [all, listProposals, t],
  );
  const isNew = list !== undefined && fresh.includes(list);
  const more = list && list.values.length > MOST_VALUES_SHOWN ? ", …" : "";
  const sample = list?.values.length ? `: ${list.values.slice(0, MOST_VALUES_SHOWN).join(", ")}${more}` : "";
  return (
    <>
      <ComboBox
        hideLabel
        label={t.list}
        placeholder={t.placeholder}
        suggestions={options}
        value={id}
        onChange={(next) => onChange({ value: { list: next } })}
        description={list && (isNew ? t.savedWithIt : t.size(list.values.length) + sample)}
        {...notes}
      />
      {isNew && (
        <ChipsField
          hideLabel
          label={t.valuesIn(id)}
          value={list.values}
          onChange={(values) => setList({ ...list, values })}
        />
      )}
    </>
  );
}

function typedValues(comparison: Comparison): string[] {
  const { value } = settled(comparison);
  return [value].flat().filter((each): each is string => typeof each === "string" && each !== "");
}

interface ListSwitchesProps extends ValueProps {
  /** What the dialog for a new list opens with, while it is open. */
  naming: NamedList | undefined;
  onName: (list: NamedList | undefined) => void;
}

/** The ways between values that are typed into a comparison and a list that has a name. */
export function ListSwitches({ comparison, field, onChange, naming, onName }: ListSwitchesProps): ReactElement {
  const t = useMessages(messages).lists;
  const { store, isReadOnly } = useEditor();
  const { fresh, all } = useLists();
  const setList = useSetList(field);
  const { proposal, lists = [] } = useContext(SiteContext);
  const { fact, op, value } = comparison;
  const named = isListReference(value) ? value.list : undefined;
  const list = all.find(({ id }) => id === named);
  const typed = typedValues(comparison);

  function become(next: Comparison["value"]): void {
    onChange({ value: next, typing: undefined });
    store.focus(field);
  }

  function create(created: NamedList): void {
    setList(created);
    become({ list: created.id });
  }

  function name(): void {
    // An id that was typed over a new list's must not leave its values behind.
    const used = listsUsedBy(toDocument(store.draft));
    const source = list ?? (named ? fresh.findLast(({ id }) => !used.includes(id)) : undefined);
    onName({ values: typed, ...source, id: named ?? "" });
  }

  function typeInstead(): void {
    become((takesList(op) ? list?.values : list?.values[0]) ?? blankValue(fact, op));
  }

  const link = (label: string, onClick: () => void): ReactElement | false =>
    !isReadOnly && (
      <button type="button" className="link min-h-6" onClick={onClick}>
        {label}
      </button>
    );
  return (
    <div className="flex flex-wrap items-center gap-x-3 text-xs empty:hidden">
      {named === undefined && all.length > 0 && link(t.pick, () => become({ list: "" }))}
      {list === undefined && link(typed.length > 0 ? t.name : t.create, name)}
      {list && fresh.includes(list) && link(t.rename, name)}
      {list && !fresh.includes(list) && (
        <Link
          className="link leading-6"
          to="/lists/edit/$id"
          params={{ id: list.id }}
          search={{ proposal: proposal?.id }}
        >
          {t.open}
        </Link>
      )}
      {named !== undefined && link(t.typeInstead, typeInstead)}
      {naming && (
        <NewListDialog
          initial={naming}
          taken={[...lists, ...fresh.filter(({ id }) => id !== named)]}
          onCreate={create}
          onClose={() => onName(undefined)}
        />
      )}
    </div>
  );
}
