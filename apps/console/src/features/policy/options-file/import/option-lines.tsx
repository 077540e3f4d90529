import { describeReservation, describeRule, type Edit, type Locale } from "@usher/engine";
import type { ImportedOptions } from "@usher/importers";
import type { ReactElement } from "react";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { Badge } from "../../../../ui/badge.tsx";
import { Paged } from "../../../../ui/paged.tsx";
import { messages } from "./messages.ts";

function describe(edit: Edit | undefined, locale: Locale): string | undefined {
  if (!edit?.value) return undefined;
  if (edit.kind === "rule") return describeRule(edit.value, locale);
  if (edit.kind === "reservation") return describeReservation(edit.value, locale);
  return edit.kind === "list" ? messages[locale].names(edit.value.values.length) : undefined;
}

/** Each line of an options file, beside what it becomes or why it becomes nothing. */
export function OptionLines({ imported }: { imported: ImportedOptions }): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const { lines, lineCount } = imported;
  const edits = new Map(imported.edits.map((edit) => [`${edit.kind} ${edit.id}`, edit]));
  return (
    <Paged items={lines} first={50}>
      {(shown) => (
        <>
          <ol aria-label={t.lines} className="divide-y rounded-lg border">
            {shown.map(({ line, text, made, note }) => (
              <li key={line} className="grid gap-x-4 gap-y-1 px-3 py-2 wrap-anywhere sm:grid-cols-[2fr_3fr]">
                <p className="flex gap-2 text-xs">
                  <span className="min-w-5 shrink-0 text-right text-muted tabular-nums">{line}</span>
                  <code>{text}</code>
                </p>
                <div className="flex flex-col gap-1">
                  {made.map(({ kind, id }) => {
                    const edit = edits.get(`${kind} ${id}`);
                    return (
                      <p key={`${kind} ${id}`}>
                        <Badge tone={edit ? "success" : "neutral"}>{t.made[kind]}</Badge>{" "}
                        {edit ? describe(edit, locale) : t.kinds.unchanged}{" "}
                        <span className="text-xs text-muted">{id}</span>
                      </p>
                    );
                  })}
                  {note && (
                    <p className="text-muted">
                      {made.length === 0 && <Badge tone="warning">{t.nothingMade}</Badge>} {note}
                    </p>
                  )}
                </div>
              </li>
            ))}
          </ol>
          {shown.length === lines.length && lineCount > lines.length && (
            <p className="text-muted">{t.moreLines(lineCount - lines.length)}</p>
          )}
        </>
      )}
    </Paged>
  );
}
