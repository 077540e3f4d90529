import { type ReactElement, useMemo, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { Paged } from "../../../ui/paged.tsx";
import { type Chooser, type Contest, mergeContest } from "./conflicts.ts";
import { ContestView } from "./contest-view.tsx";
import type { Difference, Side } from "./merge.ts";
import { messages } from "./messages.ts";
import type { QuestionProps } from "./questions.ts";

function clashKey({ kind, id }: Contest, { path }: Difference): string {
  return JSON.stringify([kind, id, path]);
}

/** Shows what others saved meanwhile beside the draft. Where both changed a field, neither side is chosen at first. */
export function ConflictDialog({ contests, onAnswer }: QuestionProps<"conflict">): ReactElement {
  const t = useMessages(messages);
  const [choices, setChoices] = useState<ReadonlyMap<string, Side>>(new Map());
  const clashKeys = useMemo(
    () =>
      contests.flatMap((contest) =>
        mergeContest(contest, () => "theirs")
          .differences.filter(({ changedBy }) => changedBy === "clash")
          .map((clash) => clashKey(contest, clash)),
      ),
    [contests],
  );
  const choose: Chooser = (contest, clash) => choices.get(clashKey(contest, clash)) ?? "theirs";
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
      <Paged items={contests}>
        {(shown) =>
          shown.map((contest) => (
            <ContestView
              key={`${contest.kind} ${contest.id}`}
              contest={contest}
              chosenSide={(clash) => choices.get(clashKey(contest, clash))}
              onChoose={(clash, side) => setChoices(new Map(choices).set(clashKey(contest, clash), side))}
            />
          ))
        }
      </Paged>
    </Dialog>
  );
}
