import type { Pool } from "@usher/engine";
import { memo, type ReactElement, useMemo } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { ChipsField } from "../../../ui/chips-field.tsx";
import { ComboBox } from "../../../ui/combo-box.tsx";
import { DateTimeField } from "../../../ui/date-time-field.tsx";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { NumberField } from "../../../ui/number-field.tsx";
import { SegmentedControl } from "../../../ui/segmented-control.tsx";
import { Switch } from "../../../ui/switch.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { messages } from "./messages.ts";
import { type Choices, MOST_REQUESTS, type RequestFields, type Setup, USUAL_RUN_MINUTES } from "./setup.ts";

interface RequestFormProps {
  setup: Setup;
  pools: readonly Pool[];
  /** By the paths of `toScenario`. */
  errors: ReadonlyMap<string, string>;
  onChoose: (choices: Choices) => void;
}

export const RequestForm = memo(function RequestForm({
  setup,
  pools,
  errors,
  onChoose,
}: RequestFormProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat(setup.timeZone);
  const { request, isBurst, timeZone } = setup;
  const vendors = useMemo(() => pools.map(({ vendor }) => vendor), [pools]);
  const features = useMemo(
    () => pools.filter(({ vendor }) => vendor === request.vendor).map(({ feature }) => feature),
    [pools, request.vendor],
  );

  function field<Name extends keyof RequestFields>(
    name: Name,
  ): { label: string; error?: string; onChange: (value: RequestFields[Name]) => void } {
    return {
      label: t.fields[name],
      error: errors.get(`request.${name}`),
      onChange: (value) => onChoose({ request: { [name]: value } }),
    };
  }

  const summary = [
    setup.at && !errors.has("at") && `${format.dateTime(setup.at)} (${timeZone})`,
    request.user,
    request.clientHost,
    request.queue,
    request.project,
    ...request.groups,
    request.clientAddress,
  ];
  return (
    <div className="flex flex-col gap-2">
      <div className="flex flex-wrap gap-2">
        <ComboBox className="flex-2 basis-24" {...field("vendor")} value={request.vendor} suggestions={vendors} />
        <ComboBox className="flex-3 basis-32" {...field("feature")} value={request.feature} suggestions={features} />
        <NumberField className="flex-1 basis-16" {...field("seats")} value={request.seats} min={1} placeholder="1" />
      </div>
      <div className="flex flex-wrap items-start gap-2">
        <SegmentedControl
          label={t.size}
          value={isBurst ? "burst" : "one"}
          onChange={(size) => onChoose({ isBurst: size === "burst" })}
          options={[
            { value: "one", label: t.one },
            { value: "burst", label: t.burst },
          ]}
        />
        {isBurst && (
          <>
            <NumberField
              label={t.count}
              hideLabel
              suffix={t.countUnit}
              className="flex-1 basis-28"
              value={setup.count}
              min={1}
              max={MOST_REQUESTS}
              error={errors.get("count")}
              onChange={(count) => onChoose({ count })}
            />
            <NumberField
              label={t.gap}
              hideLabel
              suffix={t.gapUnit}
              className="flex-1 basis-28"
              value={setup.gapMs}
              min={0}
              placeholder="0"
              error={errors.get("gapMs")}
              onChange={(gapMs) => onChoose({ gapMs })}
            />
          </>
        )}
      </div>
      <div className="flex flex-wrap items-start gap-2">
        <Switch className="basis-full" isSelected={setup.waits} onChange={(waits) => onChoose({ waits })}>
          {t.waits}
        </Switch>
        {setup.waits && (
          <NumberField
            label={t.runMinutes}
            hideLabel
            suffix={t.runMinutesUnit}
            className="flex-1 basis-36"
            value={setup.runMinutes}
            min={1}
            placeholder={String(USUAL_RUN_MINUTES)}
            error={errors.get("runMinutes")}
            onChange={(runMinutes) => onChoose({ runMinutes })}
          />
        )}
        {setup.waits && isBurst && (
          <NumberField
            label={t.othersCount}
            hideLabel
            suffix={t.othersCountUnit}
            className="flex-1 basis-36"
            value={setup.othersCount}
            min={0}
            max={MOST_REQUESTS}
            placeholder="0"
            error={errors.get("othersCount")}
            onChange={(othersCount) => onChoose({ othersCount })}
          />
        )}
      </div>
      <Disclosure
        title={
          <>
            <span className="shrink-0">{t.whoAndWhen}</span>
            <span className="truncate text-xs font-normal text-muted">{summary.filter(Boolean).join(" · ")}</span>
          </>
        }
      >
        <div className="grid grid-cols-[repeat(auto-fit,minmax(9rem,1fr))] gap-2">
          <TextField {...field("user")} value={request.user} />
          <ChipsField {...field("groups")} value={request.groups} />
          <TextField {...field("clientHost")} value={request.clientHost} />
          <TextField {...field("clientAddress")} value={request.clientAddress ?? ""} />
          <TextField {...field("queue")} value={request.queue} />
          <TextField {...field("project")} value={request.project} />
          <DateTimeField
            label={t.at}
            className="col-span-full"
            timeZone={timeZone}
            description={t.atHelp(timeZone)}
            value={setup.at}
            error={errors.get("at")}
            onChange={(at) => onChoose({ at })}
          />
        </div>
      </Disclosure>
    </div>
  );
});
