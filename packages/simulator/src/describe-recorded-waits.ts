import type { Locale } from "@usher/engine";
import { formatDuration } from "./format-duration.ts";
import { messages } from "./messages.ts";
import type { RecordedWaits, WaitFigures } from "./waits.ts";

/** The history's own waits beside the replay's, by which to judge how far to trust it. */
export function describeRecordedWaits({ requests, recorded, replayed }: RecordedWaits, locale: Locale = "en"): string {
  const t = messages[locale];
  const spell = ({ meanWaitMs, p95WaitMs, maxWaitMs }: WaitFigures): string =>
    t.waitFigures(
      formatDuration(meanWaitMs, locale),
      formatDuration(p95WaitMs, locale),
      formatDuration(maxWaitMs, locale),
    );
  return t.recordedWaits(requests, spell(recorded), spell(replayed));
}
