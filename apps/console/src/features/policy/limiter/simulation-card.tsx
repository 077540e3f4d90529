import {
  DEFAULT_RETRY_DELAY_MS,
  describeProblem,
  type LimiterSettings,
  parsePolicy,
  SHAPE_RANGES,
  WORKLOAD_KINDS,
  WORKLOADS,
  type WorkloadKind,
} from "@usher/limiter";
import { type ReactElement, useMemo, useState } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Callout } from "../../../ui/callout.tsx";
import { Card } from "../../../ui/card.tsx";
import { cx } from "../../../ui/cx.ts";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { LoadingState } from "../../../ui/loading-state.tsx";
import { NumberField } from "../../../ui/number-field.tsx";
import { Select } from "../../../ui/select.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { useDebounced } from "../../../ui/use-debounced.ts";
import { messages } from "./messages.ts";
import { PolicyResults } from "./policy-results.tsx";
import type { Preview } from "./preview.ts";
import { rangeError } from "./settings-form.ts";
import { usePreview } from "./use-preview.ts";

interface SimulationCardProps {
  /** Undefined while the form has errors. */
  settings: LimiterSettings | undefined;
  saved: LimiterSettings;
  isDirty: boolean;
}

const RANGES = { ...SHAPE_RANGES, retries: { min: 0, max: 100 }, retryDelayMs: { min: 0, max: 60_000 } };
type Parameter = keyof typeof RANGES;
const PARAMETERS = Object.keys(RANGES) as Parameter[];

const RIVALS = ["none", "saved", "defaults", "other"] as const;

function usualKnobs(kind: WorkloadKind): Record<Parameter, number> {
  return { ...WORKLOADS[kind].shape, retries: 0, retryDelayMs: DEFAULT_RETRY_DELAY_MS };
}

export function SimulationCard({ settings, saved, isDirty }: SimulationCardProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const [kind, setKind] = useState<WorkloadKind>("queryLoop");
  const [adjusted, setAdjusted] = useState<Partial<Record<Parameter, number>>>({});
  const [chosenRival, setRival] = useState<(typeof RIVALS)[number]>();
  const rival = chosenRival ?? (isDirty ? "saved" : "none");
  const [otherLine, setOtherLine] = useState("");
  const other = useMemo(() => parsePolicy(otherLine, locale), [otherLine, locale]);
  const otherProblem = rival === "other" ? other.problems[0] : undefined;

  const errorOf = (parameter: Parameter): string | undefined =>
    rangeError(adjusted[parameter], RANGES[parameter].min, RANGES[parameter].max, locale);
  const isValid = otherProblem === undefined && !PARAMETERS.some(errorOf);

  const preview = useMemo((): Preview | undefined => {
    if (settings === undefined || !isValid) return undefined;
    const { retries, retryDelayMs, ...shape } = { ...usualKnobs(kind), ...adjusted };
    const named: [string, LimiterSettings][] = [[t.thisPolicy, settings]];
    if (rival === "saved") named.push([t.rivals.saved, saved]);
    else if (rival !== "none")
      named.push([t.rivals[rival], { ...settings, policy: rival === "other" ? other.stated : {} }]);
    const contenders = named.map(([name, { policy, daemons, admins, waitMs }]) => ({
      name,
      policy,
      cluster: { daemons, admins, waitMs, retries, retryDelayMs },
    }));
    return { kind, shape, contenders };
  }, [settings, saved, isValid, kind, adjusted, rival, other, t]);
  const { outcomes, isStale, hasFailed } = usePreview(useDebounced(preview, 120));

  function adjust(parameter: Parameter, value: number | null): void {
    const { [parameter]: _before, ...others } = adjusted;
    setAdjusted(value === null ? others : { ...others, [parameter]: value });
  }

  return (
    <Card title={t.simulation} className="@container">
      <div className="grid items-start gap-3 @lg:grid-cols-[3fr_2fr]">
        <Select
          label={t.workload}
          value={kind}
          onChange={setKind}
          options={WORKLOAD_KINDS.map((value) => ({ value, label: t.workloads[value] }))}
        />
        <Select
          label={t.compareWith}
          value={rival}
          onChange={setRival}
          options={RIVALS.map((value) => ({ value, label: t.rivals[value] }))}
        />
      </div>
      {rival === "other" && (
        <TextField
          label={t.otherLine}
          placeholder="QUERY[max=50 nominal=15 throttle=100]"
          value={otherLine}
          onChange={setOtherLine}
          error={otherProblem && describeProblem(otherProblem, locale)}
        />
      )}
      <Disclosure title={t.adjust}>
        <div className="grid grid-cols-2 items-start gap-3 @2xl:grid-cols-3">
          {PARAMETERS.map((parameter) => (
            <NumberField
              key={parameter}
              {...RANGES[parameter]}
              label={t.knobs[parameter]}
              placeholder={t.byDefault(usualKnobs(kind)[parameter])}
              value={adjusted[parameter]}
              error={errorOf(parameter)}
              onChange={(value) => adjust(parameter, value)}
            />
          ))}
        </div>
      </Disclosure>
      {hasFailed && <Callout tone="danger">{t.simulationFailed}</Callout>}
      {preview === undefined && <Callout tone="neutral">{t.fixFields}</Callout>}
      {preview && !outcomes && !hasFailed && <LoadingState />}
      {preview && outcomes && (
        <div aria-busy={isStale} className={cx("grid gap-x-6 gap-y-4", outcomes.length > 1 && "@2xl:grid-cols-2")}>
          {outcomes.map((outcome) => (
            <PolicyResults key={outcome.name} outcome={outcome} />
          ))}
        </div>
      )}
    </Card>
  );
}
