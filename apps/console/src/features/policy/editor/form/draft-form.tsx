import { useEffect } from "react";
import { ConditionGroup } from "../conditions/condition-group.tsx";
import type { TreeName } from "../model/rule-draft.ts";
import { useDraftPart, useEditorState } from "../state/editor-context.ts";
import "../glyphs/glyphs.css";
import { memo, type ReactElement, type ReactNode } from "react";
import { useForm } from "react-hook-form";
import { useMessages } from "../../../../i18n/locale.ts";
import { Card } from "../../../../ui/card.tsx";
import { ActionList } from "../actions/action-list.tsx";
import { DesktopsCard } from "../desktops/desktops-card.tsx";
import { messages } from "../messages.ts";
import type { Kind } from "../model/rule-draft.ts";
import { useEditor } from "../state/editor-context.ts";
import { AlongsideCard } from "./alongside-card.tsx";
import { DetailFields, HeldSeatsFields } from "./fields.tsx";

/** Within a field, the control that holds its value comes before any button. */
const CONTROLS = ["input, textarea", "select", "[aria-checked=true]", "button"];

function ConditionBuilder({ name }: { name: TreeName }): ReactElement {
  const root = useDraftPart((draft) => draft[name].root);
  const counted = useEditorState(({ counts, workloadId }) => counts?.workloadId === workloadId && counts?.tree);
  const isCounted = useDraftPart((draft) => draft.when === counted);
  return (
    <div className="-m-2 overflow-x-auto p-1" data-recounting={isCounted ? undefined : ""}>
      <ConditionGroup key={root} tree={name} id={root} depth={0} />
    </div>
  );
}

/** Moves focus where the store asks, once the row is on the page, and speaks the store's announcements. */
function FocusKeeper(): ReactElement {
  const focus = useEditorState((state) => state.focus);
  const announcement = useEditorState((state) => state.announcement);
  useEffect(() => {
    const field = focus && document.querySelector<HTMLElement>(`[data-field="${CSS.escape(focus.key)}"]`);
    if (!field) return;
    const control = CONTROLS.map((selector) => field.querySelector<HTMLElement>(selector)).find(Boolean) ?? field;
    control.focus({ preventScroll: true });
    control.scrollIntoView({ block: "nearest" });
  }, [focus]);
  return (
    <p role="status" className="sr-only">
      {announcement}
    </p>
  );
}

function FormFrame({ children }: { children: ReactNode }): ReactElement {
  const { store, isReadOnly } = useEditor();
  useForm({ formControl: store.form.formControl });
  return (
    <fieldset
      disabled={isReadOnly}
      className="flex min-w-0 flex-col gap-4 *:isolate [&_:is(input,select,button)]:scroll-mb-12 disabled:[&_.control]:border-line disabled:[&_.control]:bg-sunken disabled:[&_.button]:opacity-100"
    >
      {children}
    </fieldset>
  );
}

/** Every control of a rule or a reservation. */
export const DraftForm = memo(function DraftForm({ kind }: { kind: Kind }): ReactElement {
  const t = useMessages(messages);
  return (
    <FormFrame>
      <Card>
        <DetailFields kind={kind} />
      </Card>
      {kind === "reservation" && (
        <Card title={t.hold} description={t.holdHint}>
          <HeldSeatsFields />
        </Card>
      )}
      <Card title={t.when} description={t[kind].whenHint}>
        <ConditionBuilder name="when" />
      </Card>
      {kind === "rule" ? (
        <Card title={t.then} description={t.thenHint}>
          <ActionList />
        </Card>
      ) : (
        <Card title={t.during} description={t.duringHint}>
          <ConditionBuilder name="during" />
        </Card>
      )}
      <DesktopsCard />
      <AlongsideCard />
      <FocusKeeper />
    </FormFrame>
  );
});
