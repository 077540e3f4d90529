import type { Locale } from "@usher/engine";
import type { WaitFigures } from "./figures.ts";
import { formatDuration } from "./format-duration.ts";
import { messages } from "./messages.ts";
import type { RecordedWaits } from "./waits.ts";

/** The history's own waits beside the replay's, by which to judge how far to trust it. */
export function describeRecordedWaits(waits: RecordedWaits, locale: Locale = "en"): string {
  const { requests, recorded, replayed, notAdmitted } = waits;
  const t = messages[locale];
  const spell = ({ meanWaitMs, p95WaitMs, maxWaitMs }: WaitFigures): string =>
    t.waitFigures(
      formatDuration(meanWaitMs, locale),
      formatDuration(p95WaitMs, locale),
      formatDuration(maxWaitMs, locale),
    );
  const inReplay =
    notAdmitted === requests ? t.noneAdmitted : spell(replayed) + (notAdmitted ? t.butFor(notAdmitted) : "");
  return t.recordedWaits(requests, spell(recorded), inReplay);
}
