import type { Story, StoryStep } from "@usher/simulator";
import type { ReactElement } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { cx } from "../../../ui/cx.ts";
import { useFormat } from "../../../ui/use-format.ts";
import { messages } from "./messages.ts";
import { storyLines } from "./story-lines.ts";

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
  return (
    <ol aria-label={t.title} className="flex flex-col gap-1.5">
      {storyLines(steps, locale).map(({ atMs, step, text, causes }) => (
        <li key={`${atMs} ${step}`} className="flex gap-2">
          <span className={cx("mt-1.5 size-2 shrink-0 rounded-full bg-current", DOTS[step])} />
          <div className="flex min-w-0 flex-1 flex-wrap gap-x-3">
            <span className="w-40 text-muted tabular-nums">
              {format.date(start + atMs)} {format.time(start + atMs)}
            </span>
            <div className="min-w-0 flex-1 basis-56 wrap-anywhere">
              {text}
              {causes?.map((cause) => (
                <p key={cause} className="text-xs">
                  {cause}
                </p>
              ))}
            </div>
          </div>
        </li>
      ))}
    </ol>
  );
}
