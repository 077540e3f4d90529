import { Check } from "lucide-react";
import { type ReactElement, type ReactNode, useId } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { cx } from "../../../ui/cx.ts";
import { TONE_CLASSES } from "../../../ui/tone.ts";
import { messages } from "./messages.ts";

interface StepProps {
  number: number;
  title: string;
  help: string;
  /** What the store already has of it. */
  done?: string | false;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Step({ number, title, help, done, actions, children }: StepProps): ReactElement {
  const t = useMessages(messages);
  const titleId = useId();
  return (
    <li aria-labelledby={titleId} className="flex gap-3 p-4">
      <span
        className={cx(
          "grid size-6 shrink-0 place-items-center rounded-full text-xs font-semibold",
          TONE_CLASSES[done ? "success" : "neutral"],
        )}
      >
        {done ? <Check role="img" aria-label={t.done} className="size-3.5" /> : number}
      </span>
      <div className="flex min-w-0 flex-1 flex-col gap-2">
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
          <div className="min-w-0 flex-1 basis-64">
            <h2 id={titleId} className="font-semibold">
              {title}
            </h2>
            <p className="text-muted">{done || help}</p>
          </div>
          <div className="flex max-w-full flex-wrap gap-2">{actions}</div>
        </div>
        {children}
      </div>
    </li>
  );
}
