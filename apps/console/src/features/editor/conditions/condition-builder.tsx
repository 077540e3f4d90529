import type { FactName } from "@usher/engine";
import { type ReactElement, useContext } from "react";
import type { TreeName } from "../model/rule-draft.ts";
import { SiteContext, useDraftPart } from "../state/editor-context.ts";
import { ConditionGroup } from "./condition-group.tsx";
import { suggestionListId } from "./text-value.tsx";

/** One list of known names for each fact, which every row with that fact shares. */
function SuggestionLists(): ReactElement[] {
  const { names } = useContext(SiteContext);
  return Object.entries(names).map(([fact, values]) => (
    <datalist key={fact} id={suggestionListId(fact as FactName)}>
      {Array.from(values, (value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  ));
}

export function ConditionBuilder({ name }: { name: TreeName }): ReactElement {
  const root = useDraftPart((draft) => draft[name].root);
  return (
    <div className="-m-2 overflow-x-auto p-1">
      <ConditionGroup key={root} tree={name} id={root} depth={0} />
      {name === "when" && <SuggestionLists />}
    </div>
  );
}
