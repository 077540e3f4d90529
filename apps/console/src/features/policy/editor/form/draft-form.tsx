import "../glyphs/glyphs.css";
import { memo, type ReactElement, type ReactNode } from "react";
import { useForm } from "react-hook-form";
import { useMessages } from "../../../../i18n/locale.ts";
import { Card } from "../../../../ui/card.tsx";
import { ActionList } from "../actions/action-list.tsx";
import { ConditionBuilder } from "../conditions/condition-builder.tsx";
import { DesktopsCard } from "../desktops/desktops-card.tsx";
import { messages } from "../messages.ts";
import type { Kind } from "../model/rule-draft.ts";
import { useEditor } from "../state/editor-context.ts";
import { AlongsideCard } from "./alongside-card.tsx";
import { DetailFields, HeldSeatsFields } from "./fields.tsx";
import { FocusKeeper } from "./focus-keeper.tsx";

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
