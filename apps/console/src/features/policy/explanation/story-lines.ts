import { type Locale, poolLabel } from "@usher/engine";
import { describeRefusal, formatDuration, type StoryStep } from "@usher/simulator";
import { messages } from "./messages.ts";

interface StoryLine {
  atMs: number;
  step: StoryStep["step"];
  text: string;
  /** For a wait with several causes: each with its share of the time, the longest first. */
  causes?: string[];
}

type Waiting = Extract<StoryStep, { step: "waiting" }>;

/** A waiting job's reason can change with every seat that is freed, so each wait is told once, added up by cause. */
export function storyLines(steps: readonly StoryStep[], locale: Locale): StoryLine[] {
  const t = messages[locale].story;
  const length = (ms: number): string => (ms > 0 ? formatDuration(ms, locale) : "");

  function describeWait(first: number): Pick<StoryLine, "text" | "causes"> {
    const totals = new Map<string, { ms: number; rows: Set<number> }>();
    let position = first;
    for (; steps[position]?.step === "waiting"; position++) {
      const { atMs, pool, refusal, forRow } = steps[position] as Waiting;
      const cause = t.cause(poolLabel(pool), describeRefusal(refusal, locale));
      const total = totals.get(cause) ?? { ms: 0, rows: new Set() };
      total.ms += (steps[position + 1]?.atMs ?? atMs) - atMs;
      if (forRow !== undefined) total.rows.add(forRow);
      totals.set(cause, total);
    }
    const causes = [...totals]
      .sort(([, a], [, b]) => b.ms - a.ms)
      .map(([cause, { ms, rows }]) => {
        const [row] = rows;
        const text = t.part(formatDuration(ms, locale), cause);
        return row === undefined ? text : t.forRequest(text, row + 1, rows.size - 1);
      });
    if (causes.length === 1) return { text: t.waited(causes[0] as string) };
    const totalMs = [...totals.values()].reduce((sum, { ms }) => sum + ms, 0);
    return { text: t.waitedInAll(formatDuration(totalMs, locale)), causes };
  }

  function describeStep(step: Exclude<StoryStep, Waiting>, previousMs: number): string {
    switch (step.step) {
      case "admitted":
        return t.admitted(step.server);
      case "refused":
        return t.refused(describeRefusal(step.refusal, locale));
      case "returned":
        return t.returned[step.cause];
      case "started":
      case "ended":
        return t[step.step](length(step.atMs - previousMs));
      default:
        return t[step.step];
    }
  }

  return steps.flatMap((step, position) => {
    const previous = steps[position - 1];
    const line = { atMs: step.atMs, step: step.step };
    if (step.step !== "waiting") return { ...line, text: describeStep(step, previous?.atMs ?? 0) };
    return previous?.step === "waiting" ? [] : { ...line, ...describeWait(position) };
  });
}
