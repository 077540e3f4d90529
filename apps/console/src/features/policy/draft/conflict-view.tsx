import { Check } from "lucide-react";
import { type ReactElement, useId } from "react";
import { useSession } from "../../../api/session.ts";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { cx } from "../../../ui/cx.ts";
import { JsonDiff } from "../../../ui/diff/change-diff.tsx";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { type EditConflict, mergeConflict } from "./conflicts.ts";
import { describeDocument, describeSide, fieldLabel } from "./describe-difference.ts";
import { type Difference, isFields, type Side } from "./merge.ts";
import { messages } from "./messages.ts";

interface Choosing {
  chosenSide: (clash: Difference) => Side | undefined;
  onChoose: (clash: Difference, side: Side) => void;
}

const SIDE_BOX = "flex min-w-0 items-start gap-2 rounded-lg border px-3 py-2";

function DifferenceRow({ difference, chosenSide, onChoose }: Choosing & { difference: Difference }): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const format = useFormat();
  const group = useId();
  const { path, changedBy, theirs, mine } = difference;
  const label = fieldLabel(path, locale);
  const texts = {
    theirs: describeSide(difference, "theirs", locale, format),
    mine: describeSide(difference, "mine", locale, format),
  };

  function renderSide(side: Side): ReactElement {
    const text = (
      <span className="min-w-0 whitespace-pre-line wrap-anywhere">
        <span className="block text-xs text-muted">{t.sides[side]} </span>
        {texts[side]}
      </span>
    );
    if (changedBy === "clash") {
      return (
        <label
          className={cx(SIDE_BOX, "cursor-pointer border-warning has-checked:border-accent has-checked:bg-accent-soft")}
        >
          <input
            type="radio"
            name={group}
            className="mt-0.5 size-4 shrink-0 accent-accent-solid"
            checked={chosenSide(difference) === side}
            onChange={() => onChoose(difference, side)}
          />
          {text}
        </label>
      );
    }
    const isKept = changedBy === side || changedBy === "both";
    return (
      <p className={cx(SIDE_BOX, isKept ? "border-success/40 bg-success-soft" : "text-muted")}>
        {isKept && <Check role="img" aria-label={t.kept} className="mt-0.5 text-success" />}
        {text}
      </p>
    );
  }

  return (
    <fieldset className="min-w-0">
      <legend className="field-label mb-1">{label}</legend>
      <div className="grid gap-2 sm:grid-cols-2">
        {renderSide("theirs")}
        {renderSide("mine")}
      </div>
      {/* A sentence shortens names and long conditions, so two that differ may read alike. */}
      {isFields(theirs) && isFields(mine) && (
        <Disclosure title={t.exactDifference} defaultExpanded={texts.theirs === texts.mine} className="text-xs">
          <JsonDiff change={{ id: label, before: { document: theirs }, after: { document: mine } }} />
        </Disclosure>
      )}
    </fieldset>
  );
}

/** One document of a conflict: who saved it, each field that differs, and what would be saved. */
export function ConflictView({ conflict, ...choosing }: Choosing & { conflict: EditConflict }): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const format = useFormat();
  const { kind, id, current, renamedTo, by, at } = conflict;
  const { value, differences } = mergeConflict(conflict, (_, clash) => choosing.chosenSide(clash) ?? "theirs");
  const isSettled = differences.every((each) => each.changedBy !== "clash" || choosing.chosenSide(each));
  const sentence = isSettled && value && describeDocument(value, locale);
  const who = by === useSession().name ? t.you : by;
  const news = [
    renamedTo !== undefined && t.renamedTo(renamedTo),
    who !== undefined && at !== undefined && (current ? t.savedBy : t.deletedBy)(who, format.dateTime(at)),
  ];
  const title = `${t.kinds[kind]} ${id}`;
  return (
    <section aria-label={title} className="flex flex-col gap-3 border-t pt-3">
      <div>
        <h3 className="font-semibold wrap-anywhere">{title}</h3>
        <p className="text-muted wrap-anywhere">{news.filter(Boolean).join(" ")}</p>
      </div>
      {differences.map((difference) => (
        <DifferenceRow key={difference.path.join(" ")} difference={difference} {...choosing} />
      ))}
      {sentence && (
        <p className="wrap-anywhere">
          <span className="field-label block">{t.result} </span>
          {sentence}
        </p>
      )}
    </section>
  );
}
