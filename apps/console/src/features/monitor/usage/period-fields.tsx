import { type CalendarDate, endOfMonth, endOfYear, startOfMonth, startOfYear, today } from "@internationalized/date";
import { type ReactElement, useState } from "react";
import { useSession } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Select } from "../../../ui/select.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { messages } from "./messages.ts";

/** A replay needs neither day. */
export type Period = Partial<Record<"from" | "to", string>>;

const WHOLE = "whole";

const PRESETS = {
  week: (now) => [now.subtract({ days: 6 }), now],
  days30: (now) => [now.subtract({ days: 29 }), now],
  thisMonth: (now) => [startOfMonth(now), now],
  lastMonth: (now) => [startOfMonth(now.subtract({ months: 1 })), endOfMonth(now.subtract({ months: 1 }))],
  thisYear: (now) => [startOfYear(now), now],
  lastYear: (now) => [startOfYear(now.subtract({ years: 1 })), endOfYear(now.subtract({ years: 1 }))],
} satisfies Record<string, (now: CalendarDate) => [CalendarDate, CalendarDate]>;

type Preset = keyof typeof PRESETS;

export function presetPeriod(preset: Preset, timeZone: string): Required<Period> {
  const [from, to] = PRESETS[preset](today(timeZone));
  return { from: from.toString(), to: to.toString() };
}

function DayField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (day: string) => void;
}): ReactElement {
  // A date that is being typed passes through blanks and through the year 2.
  const [typed, setTyped] = useState<string>();
  function type(day: string): void {
    setTyped(day);
    if (day >= "1970") onChange(day);
  }
  return (
    <TextField
      label={label}
      className="w-36"
      inputProps={{ type: "date", max: "9999-12-31" }}
      value={typed ?? value}
      onChange={type}
      onBlur={() => setTyped(undefined)}
    />
  );
}

export function PeriodFields({
  period,
  isReplay,
  onChange,
}: {
  period: Period;
  isReplay: boolean;
  onChange: (period: Period) => void;
}): ReactElement {
  const t = useMessages(messages);
  const { timeZone } = useSession();
  const presets: (Preset | typeof WHOLE)[] = [
    ...(isReplay ? ([WHOLE] as const) : []),
    ...(Object.keys(PRESETS) as Preset[]),
  ];
  const periodOf = (preset: Preset | typeof WHOLE): Period =>
    preset === WHOLE ? { from: undefined, to: undefined } : presetPeriod(preset, timeZone);
  const isChosen = ({ from, to }: Period): boolean => from === period.from && to === period.to;
  return (
    <>
      <Select
        label={t.periodLabel}
        className="w-40"
        placeholder={t.otherPeriod}
        value={presets.find((preset) => isChosen(periodOf(preset))) ?? null}
        options={presets.map((value) => ({ value, label: value === WHOLE ? t.wholeReplay : t.presets[value] }))}
        onChange={(preset) => onChange(periodOf(preset))}
      />
      <DayField label={t.from} value={period.from ?? ""} onChange={(from) => onChange({ ...period, from })} />
      <DayField label={t.to} value={period.to ?? ""} onChange={(to) => onChange({ ...period, to })} />
    </>
  );
}
