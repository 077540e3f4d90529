import {
  describeComparison,
  describeRecordedWaits,
  MEASURES,
  type Measure,
  type Report,
  simulatorWording,
} from "@usher/simulator";
import type { ReactElement } from "react";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { cx } from "../../../../ui/cx.ts";
import { useFormat } from "../../../../ui/use-format.ts";
import { messages } from "./messages.ts";
import { useWaitFormat } from "./use-wait-format.ts";

/** Waits, refusals and cost. With a draft: the one-line answer, then its figures beside the saved policy's. */
export function Figures({ report }: { report: Report }): ReactElement {
  const t = useMessages(messages);
  const { measures: names } = useMessages(simulatorWording);
  const locale = useLocale();
  const { number, percent, duration } = useFormat();
  const wait = useWaitFormat();
  const { saved, draft } = report;
  // What is saved on jobs that no longer start is no gain.
  const startsFewer = draft !== undefined && draft.jobs.started < saved.jobs.started;
  const share = (count: number): string =>
    t.shareOf(percent((count * 100) / Math.max(1, saved.jobs.asked)), number(saved.jobs.asked));
  const notes: Record<Measure["name"], string> = {
    meanWait: t.overStarted(number(saved.jobs.started)),
    p95Wait: t.p95Help,
    worstWait: saved.waits.count > 0 ? t.throttled(number(saved.waits.count), duration(saved.waits.worstMs)) : "",
    waited: share(saved.jobs.waited),
    refused: share(saved.jobs.neverStarted),
    cost: t.meteredHours(number(saved.meteredSeatHours, 1)),
  };

  function renderMeasure({ name, read, isDuration }: Measure): ReactElement {
    const show = (value: number | null): string =>
      isDuration || value === null ? wait(value) : number(value, value < 1000 ? 2 : 0);
    const [before, after] = [read(saved), read(draft ?? saved)];
    const isSame = show(before) === show(after);
    const isUp = (after ?? Infinity) > (before ?? Infinity);
    const tone = isSame || (startsFewer && !isUp) ? "text-muted" : isUp ? "text-danger" : "text-success";
    return (
      <div key={name} className="bg-surface px-4 py-3">
        <dt className="field-label">{names[name]}</dt>
        <dd className="text-xl font-semibold tracking-tight tabular-nums">{show(after)}</dd>
        <dd className={cx("text-xs", tone)}>
          {draft ? (isSame ? t.unchanged : t[isUp ? "upFrom" : "downFrom"](show(before))) : notes[name]}
        </dd>
      </div>
    );
  }

  return (
    <div className="card divide-y overflow-hidden">
      {draft && (
        <p role="status" className="px-4 py-3 text-base font-semibold wrap-anywhere">
          {describeComparison(report, locale)}
        </p>
      )}
      <dl className="grid grid-cols-2 gap-px bg-line sm:grid-cols-3 lg:grid-cols-6">{MEASURES.map(renderMeasure)}</dl>
      {saved.recordedWaits && (
        <p className="px-4 py-2 text-muted">{describeRecordedWaits(saved.recordedWaits, locale)}</p>
      )}
    </div>
  );
}
