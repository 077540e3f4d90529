import { Check } from "lucide-react";
import { type ReactElement, type ReactNode, useId } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { cx } from "../../../ui/cx.ts";
import { TONE_CLASSES } from "../../../ui/tone.ts";
import { messages } from "./messages.ts";

const STEP_NAMES = ["watch", "renew", "write", "enforce"] as const;

interface StepProps {
  name: (typeof STEP_NAMES)[number];
  /** What the store already has of it. */
  done?: string | false;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A sentence, and the buttons that act on it. */
export function Task({ children, actions }: { children: ReactNode; actions?: ReactNode }): ReactElement {
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
      <div className="min-w-0 flex-1 basis-64 text-muted">{children}</div>
      <div className="flex max-w-full flex-wrap gap-2">{actions}</div>
    </div>
  );
}

export function Step({ name, done, actions, children }: StepProps): ReactElement {
  const t = useMessages(messages);
  const titleId = useId();
  return (
    <li id={name} aria-labelledby={titleId} className="flex gap-3 p-4">
      <span
        className={cx(
          "grid size-6 shrink-0 place-items-center rounded-full text-xs font-semibold",
          TONE_CLASSES[done ? "success" : "neutral"],
        )}
      >
        {done ? <Check role="img" aria-label={t.done} className="size-3.5" /> : STEP_NAMES.indexOf(name) + 1}
      </span>
      <div className="flex min-w-0 flex-1 flex-col gap-3">
        <Task actions={actions}>
          <h2 id={titleId} className="font-semibold text-ink">
            {t[name].title}
          </h2>
          <p>{done || t[name].help}</p>
        </Task>
        {children}
      </div>
    </li>
  );
}
