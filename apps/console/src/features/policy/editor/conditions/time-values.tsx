import { catalogWording, DAYS, type Day } from "@usher/engine";
import { type ReactElement, useId } from "react";
import { ToggleButton, ToggleButtonGroup } from "react-aria-components";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { NativeSelect, selectOptions } from "../form/native-select.tsx";
import { NoteLine } from "../form/notes.tsx";
import { messages } from "../messages.ts";
import { itemsIn } from "../model/comparison.ts";
import { useEditor } from "../state/editor-context.ts";
import type { ValueProps } from "./use-comparison.ts";

function ZoneLine({ note }: { note?: string }): ReactElement {
  const { timeZone } = useEditor();
  return <p className="text-xs text-muted">{note ? `${timeZone} · ${note}` : timeZone}</p>;
}

export function TimeRangeValue({ comparison, onChange, error }: ValueProps): ReactElement {
  const t = useMessages(messages);
  const noteId = useId();
  const ends = itemsIn(comparison).map(String);
  const [start = "", end = ""] = ends;
  const input = (index: number, label: string): ReactElement => (
    <input
      type="time"
      aria-label={label}
      aria-invalid={error !== undefined}
      aria-describedby={error && noteId}
      value={ends[index]}
      onChange={(event) => onChange({ value: ends.with(index, event.target.value) })}
      className="control w-auto flex-1 px-2"
    />
  );
  return (
    <>
      <div className="flex flex-wrap items-center gap-1.5">
        {input(0, t.startTime)}
        <span className="text-muted">–</span>
        {input(1, t.endTime)}
      </div>
      {error ? (
        <NoteLine id={noteId} error={error} />
      ) : (
        <ZoneLine note={end > "00:00" && end < start ? t.overnight : undefined} />
      )}
    </>
  );
}

export function DayValue({ comparison, onChange }: ValueProps): ReactElement {
  const t = useMessages(messages);
  return (
    <>
      <NativeSelect<Day> label={t.value} value={comparison.value as Day} onChange={(value) => onChange({ value })}>
        {selectOptions(DAYS, catalogWording[useLocale()].days)}
      </NativeSelect>
      <ZoneLine />
    </>
  );
}

export function DaysValue({ comparison, onChange, error }: ValueProps): ReactElement {
  const t = useMessages(messages);
  const { days } = catalogWording[useLocale()];
  return (
    <>
      <ToggleButtonGroup
        aria-label={t.value}
        selectionMode="multiple"
        isDisabled={useEditor().isReadOnly}
        selectedKeys={itemsIn(comparison)}
        onSelectionChange={(chosen) => onChange({ value: DAYS.filter((day) => chosen.has(day)) })}
        className="flex flex-wrap gap-0.5"
      >
        {DAYS.map((day) => (
          <ToggleButton
            key={day}
            id={day}
            className="button flex-1 border-line-strong bg-surface px-1 text-xs text-muted data-selected:border-accent-solid data-selected:bg-accent-solid data-selected:text-on-solid"
          >
            {days[day]}
          </ToggleButton>
        ))}
      </ToggleButtonGroup>
      {error ? <NoteLine error={error} /> : <ZoneLine />}
    </>
  );
}
