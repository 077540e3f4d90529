import type { ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Card } from "../../../../ui/card.tsx";
import { onDemand } from "../../../../ui/on-demand.tsx";
import { Switch } from "../../../../ui/switch.tsx";
import { useField } from "../form/use-field.ts";
import { useEditor } from "../state/editor-context.ts";
import { messages } from "./messages.ts";

const DraftLines = onDemand(async () => (await import("./draft-lines.tsx")).DraftLines);

/** The editor's switch for the licence server. The writer is loaded only once it is on. */
export function DesktopsCard(): ReactElement {
  const t = useMessages(messages);
  const { value, onChange } = useField("desktops");
  return (
    <Card>
      <div data-field="desktops" className="flex flex-wrap items-center gap-x-4 gap-y-1">
        <Switch
          isDisabled={useEditor().isReadOnly}
          isSelected={value === true}
          onChange={(isOn) => onChange(isOn || null)}
        >
          <span className="font-semibold">{t.label}</span>
        </Switch>
        <p className="text-xs text-muted">{t.hint}</p>
      </div>
      {value && <DraftLines />}
    </Card>
  );
}
