import { ChevronDown } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { onDemand } from "../../../ui/on-demand.tsx";
import { editsFor, VERBS, type Verb } from "./item-changes.ts";
import type { ListItem } from "./list-items.ts";
import { messages } from "./messages.ts";
import type { ChangeItems } from "./use-item-actions.tsx";

const ProposeDialog = onDemand(async () => (await import("../draft/propose/propose-dialog.tsx")).ProposeDialog);

interface SelectionBarProps {
  items: ListItem[];
  change: ChangeItems;
  onClear: () => void;
}

/** What can be done to the selected rows together, as one revision or one proposal. */
export function SelectionBar({ items, change, onClear }: SelectionBarProps): ReactElement {
  const t = useMessages(messages);
  const [running, setRunning] = useState<Verb>();
  const [proposing, setProposing] = useState<Verb>();
  const changesNothing = (verb: Verb): boolean => editsFor(verb, items).length === 0;

  async function run(verb: Verb): Promise<void> {
    setRunning(verb);
    if (await change(verb, items)) onClear();
    setRunning(undefined);
  }

  const proposeButton = (
    <Button size="sm">
      {t.propose}
      <ChevronDown className="text-muted" />
    </Button>
  );
  return (
    <section
      aria-label={t.selection}
      className="popover sticky bottom-4 z-20 flex flex-wrap items-center gap-2 self-end px-3 py-2"
    >
      <p role="status" className="mr-2 font-medium">
        {t.selected(items.length)}
      </p>
      {VERBS.map((verb) => (
        <Button
          key={verb}
          size="sm"
          isDisabled={changesNothing(verb)}
          isPending={running === verb}
          onPress={() => run(verb)}
        >
          {t.verbs[verb]}
        </Button>
      ))}
      <Menu trigger={proposeButton}>
        {VERBS.map((verb) => (
          <MenuItem key={verb} isDisabled={changesNothing(verb)} onAction={() => setProposing(verb)}>
            {t.verbs[verb]}
          </MenuItem>
        ))}
      </Menu>
      <Button size="sm" variant="ghost" onPress={onClear}>
        {t.clearSelection}
      </Button>
      {proposing && (
        <ProposeDialog
          edits={editsFor(proposing, items)}
          title={t.titles[proposing](t.several(editsFor(proposing, items).length))}
          onAdded={onClear}
          onClose={() => setProposing(undefined)}
        />
      )}
    </section>
  );
}
