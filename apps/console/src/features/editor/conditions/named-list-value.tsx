import { Link } from "@tanstack/react-router";
import { isListReference, type NamedList, takesList } from "@usher/engine";
import { type ReactElement, useContext, useMemo, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { ChipsField } from "../../../ui/chips-field.tsx";
import { ComboBox } from "../../../ui/combo-box.tsx";
import { onDemand } from "../../../ui/on-demand.tsx";
import { draftEdits } from "../../draft/edits.ts";
import { messages } from "../messages.ts";
import { blankValue, type Comparison, settled } from "../model/comparison.ts";
import { newLists, withAlongside } from "../model/draft-edits.ts";
import type { FieldKey } from "../review/field-key.ts";
import { SiteContext, useDraft, useEditor } from "../state/editor-context.ts";
import type { ValueProps } from "./use-comparison.ts";

const NewListDialog = onDemand(async () => (await import("./new-list-dialog.tsx")).NewListDialog);

const MOST_VALUES_SHOWN = 5;

/** The draft's new lists, then the saved ones. */
function useLists(): { fresh: NamedList[]; all: NamedList[] } {
  const { lists } = useContext(SiteContext);
  const alongside = useDraft((draft) => draft.alongside);
  return useMemo(() => {
    const fresh = newLists({ alongside });
    return { fresh, all: [...fresh, ...(lists ?? [])] };
  }, [alongside, lists]);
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
  const options = useMemo(
    () => all.map((each) => ({ value: each.id, description: each.description ?? t.size(each.values.length) })),
    [all, t],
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

/** The ways between values that are typed into a comparison and a list that has a name. */
export function ListSwitches({ comparison, field, onChange }: ValueProps): ReactElement {
  const t = useMessages(messages).lists;
  const { store, isReadOnly } = useEditor();
  const { fresh, all } = useLists();
  const setList = useSetList(field);
  const [isNaming, setNaming] = useState(false);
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
      {list === undefined && link(typed.length > 0 ? t.name : t.create, () => setNaming(true))}
      {list && !fresh.includes(list) && (
        <Link className="link leading-6" to="/lists/edit/$id" params={{ id: list.id }}>
          {t.open}
        </Link>
      )}
      {named !== undefined && link(t.typeInstead, typeInstead)}
      {isNaming && (
        <NewListDialog
          initial={{ id: named ?? "", values: typed }}
          taken={all}
          onCreate={create}
          onClose={() => setNaming(false)}
        />
      )}
    </div>
  );
}
