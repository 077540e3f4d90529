import type { Caveat } from "@usher/simulator";
import { Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { cx } from "../../../../ui/cx.ts";
import { messages } from "./messages.ts";

/** What the figures leave out, on one line until it is opened. That line is the first warning, if there is one. */
export function EffectNotes({ caveats }: { caveats: readonly Caveat[] }): ReactNode {
  const t = useMessages(messages);
  const shown = caveats.filter(({ code }) => code !== "noEdits");
  const warning = shown.find(({ isWarning }) => isWarning);
  if (shown.length === 0) return null;
  const Icon = warning ? TriangleAlert : Info;
  return (
    <details className="group min-w-0 flex-1 basis-32 open:basis-full">
      <summary className={cx("flex h-6 cursor-pointer items-center gap-1 rounded-xs", warning && "text-warning")}>
        <Icon className="size-3.5" />
        <span className="truncate group-open:hidden">{warning?.text ?? t.notes(shown.length)}</span>
        <span className="hidden group-open:inline">{t.notes(shown.length)}</span>
      </summary>
      <ul className="list-disc pl-4.5 wrap-anywhere">
        {shown.map(({ code, text, isWarning }) => (
          <li key={code} className={cx(isWarning && "text-warning")}>
            {text}
          </li>
        ))}
      </ul>
    </details>
  );
}
