import { type ReactElement, useMemo, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { Paged } from "../../../ui/paged.tsx";
import { ConflictView } from "./conflict-view.tsx";
import { type Chooser, type EditConflict, mergeConflict } from "./conflicts.ts";
import type { Difference, Side } from "./merge.ts";
import { messages } from "./messages.ts";
import type { QuestionProps } from "./questions.ts";

function clashKey({ kind, id }: EditConflict, { path }: Difference): string {
  return JSON.stringify([kind, id, path]);
}

/** Shows what others saved meanwhile beside the draft. Where both changed a field, neither side is chosen at first. */
export function ConflictDialog({ conflicts, onAnswer }: QuestionProps<"conflict">): ReactElement {
  const t = useMessages(messages);
  const [choices, setChoices] = useState<ReadonlyMap<string, Side>>(new Map());
  const clashKeys = useMemo(
    () =>
      conflicts.flatMap((conflict) =>
        mergeConflict(conflict, () => "theirs")
          .differences.filter(({ changedBy }) => changedBy === "clash")
          .map((clash) => clashKey(conflict, clash)),
      ),
    [conflicts],
  );
  const choose: Chooser = (conflict, clash) => choices.get(clashKey(conflict, clash)) ?? "theirs";
  const hasClashes = clashKeys.length > 0;

  const footer = (
    <>
      <Button variant="ghost" onPress={() => onAnswer()}>
        {t.goBack}
      </Button>
      <Button onPress={() => onAnswer("useTheirs")}>{t.useTheirs}</Button>
      <Button variant="primary" isDisabled={choices.size < clashKeys.length} onPress={() => onAnswer(choose)}>
        {hasClashes ? t.saveAsChosen : t.keepBoth}
      </Button>
    </>
  );
  return (
    <Dialog size="xl" title={t.conflictTitle} onClose={() => onAnswer()} footer={footer}>
      <p className="text-muted">{hasClashes ? t.clashes(clashKeys.length) : t.noClashes}</p>
      {clashKeys.length > 1 && (
        <div className="flex flex-wrap gap-2">
          {(["theirs", "mine"] as const).map((side) => (
            <Button key={side} size="sm" onPress={() => setChoices(new Map(clashKeys.map((key) => [key, side])))}>
              {t.chooseAll[side]}
            </Button>
          ))}
        </div>
      )}
      <Paged items={conflicts}>
        {(shown) =>
          shown.map((conflict) => (
            <ConflictView
              key={`${conflict.kind} ${conflict.id}`}
              conflict={conflict}
              chosenSide={(clash) => choices.get(clashKey(conflict, clash))}
              onChoose={(clash, side) => setChoices(new Map(choices).set(clashKey(conflict, clash), side))}
            />
          ))
        }
      </Paged>
    </Dialog>
  );
}
