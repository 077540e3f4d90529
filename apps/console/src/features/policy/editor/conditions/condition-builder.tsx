import type { ReactElement } from "react";
import type { TreeName } from "../model/rule-draft.ts";
import { useDraftPart, useEditorState } from "../state/editor-context.ts";
import { ConditionGroup } from "./condition-group.tsx";

export function ConditionBuilder({ name }: { name: TreeName }): ReactElement {
  const root = useDraftPart((draft) => draft[name].root);
  const counted = useEditorState(({ counts, workloadId }) => counts?.workloadId === workloadId && counts?.tree);
  const isCounted = useDraftPart((draft) => draft.when === counted);
  return (
    <div className="-m-2 overflow-x-auto p-1" data-recounting={isCounted ? undefined : ""}>
      <ConditionGroup key={root} tree={name} id={root} depth={0} />
    </div>
  );
}
