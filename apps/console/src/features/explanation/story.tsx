import { poolLabel } from "@usher/engine";
import { describeRefusal, type Story, type StoryStep } from "@usher/simulator";
import type { ReactElement } from "react";
import { useLocale, useMessages } from "../../i18n/locale.ts";
import { useFormat } from "../../i18n/use-format.ts";
import { cx } from "../../ui/cx.ts";
import { Paged } from "../../ui/paged.tsx";
import { messages } from "./messages.ts";

interface JobStoryProps {
  story: Story;
  /** When the scenario starts, in epoch milliseconds. */
  start: number;
  timeZone: string;
}

const DOTS: Record<StoryStep["step"], string> = {
  asked: "text-muted",
  waiting: "text-warning",
  returned: "text-warning",
  admitted: "text-success",
  started: "text-success",
  ended: "text-muted",
  refused: "text-danger",
  gaveUp: "text-danger",
  neverServed: "text-danger",
};

/** One job from start to end: when it asked, what it waited for, and where it ran. */
export function JobStory({ story: { steps }, start, timeZone }: JobStoryProps): ReactElement {
  const { story: t } = useMessages(messages);
  const locale = useLocale();
  const format = useFormat(timeZone);
  const askedMs = steps[0]?.atMs ?? 0;

  function describeStep(step: StoryStep, position: number): string {
    const since = (fromMs: number): string => (step.atMs > fromMs ? format.duration(step.atMs - fromMs) : "");
    const sincePrevious = since(steps[position - 1]?.atMs ?? 0);
    switch (step.step) {
      case "waiting": {
        const length = format.duration((steps[position + 1] ?? step).atMs - step.atMs);
        const cause = describeRefusal(step.refusal, locale);
        return t.waiting(
          length,
          poolLabel(step.pool),
          step.forRow === undefined ? cause : t.forRequest(cause, step.forRow + 1),
        );
      }
      case "admitted":
        return t.admitted(step.server, since(askedMs));
      case "refused":
        return t.refused(describeRefusal(step.refusal, locale));
      case "returned":
        return t.returned[step.cause];
      case "started":
      case "ended":
        return t[step.step](sincePrevious);
      default:
        return t[step.step];
    }
  }

  return (
    <Paged items={steps} first={12}>
      {(shown) => (
        <ol aria-label={t.title} className="flex flex-col gap-1.5">
          {shown.map((step, position) => (
            <li key={position} className="flex gap-2">
              <span className={cx("mt-1.5 size-2 shrink-0 rounded-full bg-current", DOTS[step.step])} />
              <div className="flex min-w-0 flex-wrap gap-x-3">
                <span className="w-40 text-muted tabular-nums">
                  {format.date(start + step.atMs)} {format.time(start + step.atMs)}
                </span>
                <span className="min-w-0 flex-1 basis-56 wrap-anywhere">{describeStep(step, position)}</span>
              </div>
            </li>
          ))}
        </ol>
      )}
    </Paged>
  );
}
