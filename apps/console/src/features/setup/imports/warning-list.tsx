import type { ImportWarning } from "@usher/importers";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Callout } from "../../../ui/callout.tsx";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { Paged } from "../../../ui/paged.tsx";
import { messages } from "./messages.ts";

interface WarningListProps {
  warnings: ImportWarning[];
  /** How many lines were not understood, where that is more than are listed. */
  lineCount?: number;
}

export function WarningList({ warnings, lineCount }: WarningListProps): ReactElement {
  const t = useMessages(messages);
  const lines = warnings.filter(({ code }) => code === "LineNotUnderstood");
  const notes = new Set(warnings.filter(({ code }) => code !== "LineNotUnderstood").map(({ message }) => message));
  return (
    <>
      {notes.size > 0 && (
        <Callout tone="warning">
          <Paged items={[...notes]} first={5}>
            {(shown) => (
              <ul className="flex flex-col gap-1 wrap-anywhere">
                {shown.map((note) => (
                  <li key={note}>{note}</li>
                ))}
              </ul>
            )}
          </Paged>
        </Callout>
      )}
      {lines.length > 0 && (
        <Disclosure title={t.linesNotUnderstood(lineCount ?? lines.length)} defaultExpanded={lines.length <= 5}>
          <Paged items={lines} first={20}>
            {(shown) => (
              <ul className="flex flex-col gap-2 pl-5">
                {shown.map(({ file, line, message, text }) => (
                  <li key={`${file} ${line}`} className="wrap-anywhere">
                    <p className="text-xs text-muted">{message}</p>
                    <code className="text-xs">{text}</code>
                  </li>
                ))}
              </ul>
            )}
          </Paged>
        </Disclosure>
      )}
    </>
  );
}
