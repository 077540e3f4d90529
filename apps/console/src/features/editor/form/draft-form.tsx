import "../glyphs/glyphs.css";
import { memo, type ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Card } from "../../../ui/card.tsx";
import { ActionList } from "../actions/action-list.tsx";
import { ConditionBuilder } from "../conditions/condition-builder.tsx";
import type { Kind } from "../draft/draft.ts";
import { messages } from "../messages.ts";
import { useEditor } from "../state/editor-context.ts";
import { DetailFields, HeldSeatsFields } from "./fields.tsx";
import { FocusKeeper } from "./focus-keeper.tsx";

/** Every control of a rule or a reservation. */
export const DraftForm = memo(function DraftForm({ kind }: { kind: Kind }): ReactElement {
  const t = useMessages(messages);
  const { isReadOnly } = useEditor();
  return (
    <fieldset
      disabled={isReadOnly}
      className="flex min-w-0 flex-col gap-4 *:isolate [&_:is(input,select,button)]:scroll-mt-[calc(var(--bar)-3rem)] [&_:is(input,select,button)]:scroll-mb-12 disabled:[&_.control]:border-line disabled:[&_.control]:bg-sunken disabled:[&_.button]:opacity-100"
    >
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
      <FocusKeeper />
    </fieldset>
  );
});
