import {
  catalogWording,
  FACTS,
  isListReference,
  type NamedList,
  type Operator,
  takesList,
  takesNamedList,
} from "@usher/engine";
import { type ComponentType, type ReactElement, type ReactNode, useMemo, useState } from "react";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { ChipsField } from "../../../../ui/chips-field.tsx";
import { NumberField } from "../../../../ui/number-field.tsx";
import { PastedValues } from "../../../../ui/paste/pasted-values.tsx";
import { SegmentedControl } from "../../../../ui/segmented-control.tsx";
import { useNotes } from "../form/notes.tsx";
import { messages } from "../messages.ts";
import { type Comparison, itemsIn, toListItem } from "../model/comparison.ts";
import type { TreeName } from "../model/rule-draft.ts";
import type { NodeId } from "../model/tree.ts";
import { withSeveral } from "../model/tree-condition.ts";
import { nodeField } from "../review/field-key.ts";
import { useCommand, useEditor } from "../state/editor-context.ts";
import { useUnseenNames } from "./count-mark.tsx";
import { ListSwitches, NamedListValue } from "./named-list-value.tsx";
import { TextValue } from "./text-value.tsx";
import { DaysValue, DayValue, TimeRangeValue } from "./time-values.tsx";
import { useComparison, useUpdate, type ValueProps } from "./use-comparison.ts";
import { useSuggestions } from "./use-suggestions.ts";

const ORDERINGS: readonly Operator[] = ["gt", "gte", "lt", "lte"];

function NumberValue({ comparison: { fact, value }, field: _, onChange, ...notes }: ValueProps): ReactElement {
  const t = useMessages(messages);
  const { range } = FACTS[fact];
  return (
    <NumberField
      hideLabel
      label={t.value}
      min={range?.min}
      suffix={FACTS[fact].unit}
      value={typeof value === "number" ? value : null}
      onChange={(next) => onChange({ value: next ?? undefined })}
      {...notes}
    />
  );
}

function YesNoValue({ comparison, onChange }: ValueProps): ReactElement {
  const t = useMessages(messages);
  const wording = catalogWording[useLocale()];
  return (
    <SegmentedControl
      label={t.value}
      isDisabled={useEditor().isReadOnly}
      value={comparison.value ? "yes" : "no"}
      onChange={(answer) => onChange({ value: answer === "yes" })}
      options={(["yes", "no"] as const).map((value) => ({ value, label: wording[value] }))}
    />
  );
}

function ListValue({ comparison, field: _, onChange, ...notes }: ValueProps): ReactElement {
  const t = useMessages(messages);
  const { fact, typing = "" } = comparison;
  const items = itemsIn(comparison);
  const [isInUse, setInUse] = useState(false);
  const suggestions = useSuggestions(fact, typing, isInUse);
  const chips = useMemo(() => items.map(String), [items]);
  return (
    <div className="contents" onFocusCapture={() => setInUse(true)}>
      <ChipsField
        hideLabel
        label={t.value}
        placeholder={t.listPlaceholder}
        suggestions={suggestions}
        value={chips}
        onChange={(next) => onChange({ value: [...new Set(next.map((chip) => toListItem(fact, chip)))] })}
        text={typing}
        onTextChange={(text) => text !== typing && onChange({ typing: text })}
        isChipInvalid={(chip) => FACTS[fact].type === "number" && Number.isNaN(Number(chip))}
        {...notes}
      />
    </div>
  );
}

function controlFor({ fact, op, value }: Comparison): ComponentType<ValueProps> {
  if (isListReference(value)) return NamedListValue;
  const { type } = FACTS[fact];
  if (type === "choice") return takesList(op) ? DaysValue : DayValue;
  if (takesList(op)) return ListValue;
  if (type === "time") return TimeRangeValue;
  if (type === "boolean") return YesNoValue;
  return type === "number" ? NumberValue : TextValue;
}

export function ValueControl({ tree, id }: { tree: TreeName; id: NodeId }): ReactNode {
  const field = nodeField(id, "value");
  const comparison = useComparison(tree, id, (whole) => whole);
  const update = useUpdate(tree, id);
  const { error, warning } = useNotes(field);
  const unseen = useUnseenNames(id, comparison);
  const { store } = useEditor();
  const command = useCommand();
  const [naming, setNaming] = useState<NamedList>();
  if (comparison === undefined) return null;
  const Control = controlFor(comparison);
  const { type } = FACTS[comparison.fact];
  const props: ValueProps = {
    comparison,
    field,
    onChange: (change) => update((now) => ({ ...now, ...change }), field),
  };
  const takesOneOfSeveral = (Control === TextValue || Control === NumberValue) && !ORDERINGS.includes(comparison.op);

  function takeSeveral(values: string[]): void {
    const condition = withSeveral(props.comparison, values);
    if (condition === undefined) setNaming({ id: "", values });
    else if (condition.type !== "compare") command({ do: "replace", id, condition });
    else {
      update(() => condition);
      store.focus(field);
    }
  }

  const control = <Control {...props} error={error} warning={warning ?? unseen} />;
  return (
    <>
      {takesOneOfSeveral ? <PastedValues onValues={takeSeveral}>{control}</PastedValues> : control}
      {/* Days are quicker to click than to list. */}
      {takesNamedList(type, comparison.op) && (type !== "choice" || Control === NamedListValue) && (
        <ListSwitches {...props} naming={naming} onName={setNaming} />
      )}
    </>
  );
}
