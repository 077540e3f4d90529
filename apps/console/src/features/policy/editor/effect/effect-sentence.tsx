import { Fragment, type ReactElement } from "react";
import type { Format } from "../../../../i18n/format.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import { useFormat } from "../../../../ui/use-format.ts";
import type { TriedDraft } from "../../dry-run/tried-draft.ts";
import { type Clause, messages } from "./messages.ts";
import { variesOverTime } from "./use-condition-counts.ts";
import type { DraftEffect } from "./use-draft-effect.ts";

type Wording = (typeof messages)["en"];
export type FigureName = keyof Wording["titles"];
type Part = string | [FigureName, Clause] | false;

/** Sums of the same seat-hours in another order differ in their last digits. */
const LEAST_COST = 0.005;

function matchParts({ matched, users, desktops }: DraftEffect["effect"], { document }: TriedDraft, t: Wording): Part[] {
  const isBound = variesOverTime(document.when);
  const bindsDesktops = document.desktops === true;
  return [
    matched > 0 ? ["matched", t.matches(matched, isBound, users.matched)] : t.matchesNone,
    bindsDesktops && desktops.matched > 0 && ["desktopsMatched", t.matchesDesktops(desktops.matched, isBound)],
  ];
}

/** The gravest first. */
function changeParts(effect: DraftEffect["effect"], t: Wording, format: Format): Part[] {
  const { refused, later, sooner, admitted, moved, users, before, after } = effect;
  const { lostSeat, gainedSeat } = effect.desktops;
  const startsDiffer = refused + later + sooner + admitted > 0;
  const added = Math.abs(after.cost - before.cost);
  return [
    refused > 0 && ["refused", t.refused(refused, users.refused)],
    lostSeat > 0 && ["lostSeat", t.lostSeat(lostSeat, users.lostSeat)],
    later > 0 && ["later", t.later(later, format.duration(effect.meanLaterMs), users.later)],
    sooner > 0 && ["sooner", t.sooner(sooner, format.duration(effect.meanSoonerMs))],
    admitted > 0 && ["admitted", t.admitted(admitted)],
    !startsDiffer && t.sameStarts,
    // One job that waits or is refused shifts many later ones, so moves are news only on their own.
    !startsDiffer && moved > 0 && ["moved", t.moved(moved)],
    gainedSeat > 0 && ["gainedSeat", t.gainedSeat(gainedSeat)],
    added >= LEAST_COST
      ? ["cost", t.cost(format.number(added, added < 100 ? 2 : 0), after.cost > before.cost)]
      : before.cost > 0 && t.sameCost,
  ];
}

interface EffectSentenceProps {
  effect: DraftEffect["effect"];
  tried: TriedDraft;
  onOpen: (figure: FigureName) => void;
}

export function EffectSentence({ effect, tried, onOpen }: EffectSentenceProps): ReactElement[] {
  const t = useMessages(messages);
  const format = useFormat();
  const isAsSaved = effect.caveats.some(({ code }) => code === "noEdits");
  const parts = [...matchParts(effect, tried, t), ...(isAsSaved ? [t.asSaved] : changeParts(effect, t, format))];
  return parts
    .filter((part) => part !== false)
    .map((part) => {
      if (typeof part === "string") return <Fragment key={part}>{part + t.separator}</Fragment>;
      const [name, [before, figure, after]] = part;
      return (
        <Fragment key={name}>
          {before}
          <button
            type="button"
            title={t.titles[name]}
            className="link font-semibold tabular-nums in-aria-busy:blur-[3px]"
            onClick={() => onOpen(name)}
          >
            {figure}
          </button>
          {after + t.separator}
        </Fragment>
      );
    });
}
