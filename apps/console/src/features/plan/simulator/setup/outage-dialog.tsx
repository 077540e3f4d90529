import { useQuery } from "@tanstack/react-query";
import { addressOf, MINUTE_MS, type Validated } from "@usher/engine";
import { type Outage, placeOutage } from "@usher/simulator";
import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { poolsQuery } from "../../../../api/policy.ts";
import type { WorkloadInfo } from "../../../../api/simulation.ts";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { DateTimeField } from "../../../../ui/date-time-field.tsx";
import { FormDialog } from "../../../../ui/form-dialog.tsx";
import { mistakeAt, resolverOf } from "../../../../ui/form-resolver.ts";
import { Select } from "../../../../ui/select.tsx";
import { useFormField } from "../../../../ui/use-form-field.ts";
import { useFormat } from "../../../../ui/use-format.ts";
import { messages } from "./messages.ts";

interface OutageDialogProps {
  workload: WorkloadInfo;
  onAdd: (outage: Outage) => void;
  onClose: () => void;
}

/** Named as in an outage, so that its errors find their fields, but the times are instants. */
interface OutageForm {
  /** The first of the inventory, until one is picked. */
  server: string | null;
  fromMs: string | null;
  toMs: string | null;
}

export function OutageDialog({ workload, onAdd, onClose }: OutageDialogProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const format = useFormat();
  const pools = useQuery(poolsQuery).data?.pools ?? [];
  const servers = [...new Set(pools.flatMap((pool) => pool.servers.map(addressOf)))];
  const start = Date.parse(workload.start);
  const end = start + workload.spanMs;
  const minuteAt = (share: number, round: (minutes: number) => number): string =>
    new Date(round((start + workload.spanMs * share) / MINUTE_MS) * MINUTE_MS).toISOString();

  function check({ server, fromMs: from, toMs: to }: OutageForm): Validated<Outage> {
    if (!(Date.parse(from ?? "") <= end)) return mistakeAt("fromMs", t.outsideWorkload);
    const times = { from: Date.parse(from as string), to: to === null ? undefined : Date.parse(to) };
    return placeOutage({ server: server ?? servers[0], ...times }, start, locale);
  }

  const form = useForm({
    defaultValues: {
      server: null,
      fromMs: minuteAt(0.4, Math.floor),
      toMs: minuteAt(0.55, (minutes) => Math.floor(minutes) + 1),
    },
    resolver: resolverOf(check),
  });
  const server = useFormField(form, "server");
  return (
    <FormDialog form={form} title={t.addOutage} action={t.addOutage} onSubmit={onAdd} onClose={onClose}>
      <p className="text-muted">{t.outageExplained(format.dateTime(start), format.dateTime(end))}</p>
      <Select
        label={t.server}
        options={servers.map((value) => ({ value }))}
        {...server}
        value={server.value ?? servers[0] ?? null}
      />
      <div className="grid gap-3 sm:grid-cols-2">
        <DateTimeField label={t.from} timeZone={format.timeZone} {...useFormField(form, "fromMs")} />
        <DateTimeField label={t.untilOrEnd} timeZone={format.timeZone} {...useFormField(form, "toMs")} />
      </div>
    </FormDialog>
  );
}
