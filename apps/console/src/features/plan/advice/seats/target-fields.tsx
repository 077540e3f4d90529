import { useSearch } from "@tanstack/react-router";
import { DEFAULT_TARGET, type WaitTarget } from "@usher/advice";
import type { ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { useChangeSearch } from "../../../../ui/search.ts";
import { Select } from "../../../../ui/select.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import { messages } from "./messages.ts";
import { WAIT_STOPS } from "./wait-scale.ts";

const CHOICES: Record<keyof WaitTarget, number[]> = {
  percentile: [50, 80, 90, 95, 99, 100],
  waitMs: WAIT_STOPS,
  desktopPercentile: [90, 95, 98, 99, 99.9, 100],
};

export function useTarget(): WaitTarget {
  const search = useSearch({ strict: false });
  const read = (name: keyof WaitTarget): number =>
    CHOICES[name].find((each) => `${each}` === search[name]) ?? DEFAULT_TARGET[name];
  return { percentile: read("percentile"), waitMs: read("waitMs"), desktopPercentile: read("desktopPercentile") };
}

export function TargetFields(): ReactElement {
  const t = useMessages(messages);
  const { duration, number } = useFormat();
  const change = useChangeSearch<"advice">();
  const target = useTarget();
  const field = (name: keyof WaitTarget): ReactElement => (
    <Select
      label={t.targetFields[name]}
      hideLabel
      className={name === "waitMs" ? "w-28" : "w-22"}
      value={`${target[name]}`}
      options={CHOICES[name].map((each) => ({
        value: `${each}`,
        label: name === "waitMs" ? duration(each) : `${number(each, 1)}%`,
      }))}
      onChange={(value) => change({ [name]: value })}
    />
  );
  return (
    <fieldset aria-label={t.target} className="flex flex-wrap items-center gap-2 font-medium print:hidden">
      {t.targetWords[0]}
      {field("percentile")}
      {t.targetWords[1]}
      {field("waitMs")}
      {t.targetWords[2]}
      {field("desktopPercentile")}
      {t.targetWords[3]}
    </fieldset>
  );
}
