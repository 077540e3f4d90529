import { Search } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { IconButton } from "../../ui/icon-button.tsx";
import { onDemand } from "../../ui/on-demand.tsx";
import { messages } from "./button-messages.ts";

const FindDialog = onDemand(async () => (await import("./find-dialog.tsx")).FindDialog);

export function FindButton(): ReactElement {
  const t = useMessages(messages);
  const [isOpen, setIsOpen] = useState(false);
  useEffect(() => {
    function openOnShortcut(event: KeyboardEvent): void {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || event.key?.toLowerCase() !== "k")
        return;
      event.preventDefault();
      // Going elsewhere from under another dialog would lose what was typed in it.
      if (!document.querySelector("[role$=dialog] form")) setIsOpen(true);
    }
    addEventListener("keydown", openOnShortcut, { capture: true });
    return () => removeEventListener("keydown", openOnShortcut, { capture: true });
  }, []);
  return (
    <>
      <IconButton icon={Search} label={`${t.find} (Ctrl+K)`} onPress={() => setIsOpen(true)} />
      {isOpen && <FindDialog onClose={() => setIsOpen(false)} />}
    </>
  );
}
