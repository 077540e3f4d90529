import { diffLines } from "diff";
import { type ReactElement, useContext, useMemo } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { type Draft, jsonOf } from "../draft/draft.ts";
import { sentenceOf } from "../form/summary.tsx";
import { messages } from "../messages.ts";
import { InventoryContext } from "../state/editor-context.ts";

/** Past this many changed lines, marking them takes long and helps little. */
const MOST_EDITS = 1000;

interface Part {
  value: string;
  added?: boolean;
  removed?: boolean;
}

function VersionView({ title, draft, parts }: { title: string; draft: Draft; parts: Part[] }): ReactElement {
  const { shorten } = useContext(InventoryContext);
  const sentence = sentenceOf(draft, useLocale(), shorten);
  return (
    <section aria-label={title} className="row-span-3 grid min-w-0 grid-rows-subgrid">
      <h3 className="font-semibold">{title}</h3>
      <p className="wrap-anywhere">{sentence}</p>
      <pre className="rounded-lg bg-sunken py-2 text-xs leading-5 whitespace-pre-wrap wrap-anywhere">
        {parts.map(({ value, added, removed }, index) => {
          const Line = added || removed ? "mark" : "span";
          const look = added || removed ? "border-warning bg-warning-soft text-ink" : "border-transparent";
          return (
            <Line key={index} className={`block border-l-2 px-2 ${look}`}>
              {value}
            </Line>
          );
        })}
      </pre>
    </section>
  );
}

interface ConflictDialogProps {
  theirs: Draft;
  mine: Draft;
  onClose: () => void;
  onTakeTheirs: () => void;
  onSaveMine: () => void;
}

export function ConflictDialog({ theirs, mine, onClose, onTakeTheirs, onSaveMine }: ConflictDialogProps): ReactElement {
  const t = useMessages(messages).conflict;
  const parts = useMemo((): Part[] => {
    const [before, after] = [jsonOf(theirs), jsonOf(mine)];
    return (
      diffLines(before, after, { maxEditLength: MOST_EDITS }) ?? [
        { value: before, removed: true },
        { value: after, added: true },
      ]
    );
  }, [theirs, mine]);
  const footer = (
    <>
      <Button variant="ghost" onPress={onClose}>
        {t.keepEditing}
      </Button>
      <Button onPress={onTakeTheirs}>{t.takeTheirs}</Button>
      <Button variant="primary" onPress={onSaveMine}>
        {t.saveMine}
      </Button>
    </>
  );
  return (
    <Dialog size="xl" title={t.title} onClose={onClose} footer={footer}>
      <p className="text-muted">{t.explanation}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
      <div tabIndex={0} className="grid grid-cols-2 gap-x-4 gap-y-2">
        <VersionView title={t.theirs} draft={theirs} parts={parts.filter((part) => !part.added)} />
        <VersionView title={t.yours} draft={mine} parts={parts.filter((part) => !part.removed)} />
      </div>
    </Dialog>
  );
}
