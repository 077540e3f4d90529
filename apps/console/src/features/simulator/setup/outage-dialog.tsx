import { useQuery } from "@tanstack/react-query";
import { addressOf, validate } from "@usher/engine";
import { type Outage, outageSchema } from "@usher/simulator";
import { type ReactElement, useState } from "react";
import { poolsQuery } from "../../../api/policy.ts";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../i18n/use-format.ts";
import { DateTimeField } from "../../../ui/date-time-field.tsx";
import { Select } from "../../../ui/select.tsx";
import type { WorkloadInfo } from "../api.ts";
import { FormDialog, invalid } from "./form-dialog.tsx";
import { messages } from "./messages.ts";

interface OutageDialogProps {
  workload: WorkloadInfo;
  onAdd: (outage: Outage) => void;
  onClose: () => void;
}

const MINUTE_MS = 60_000;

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
  const [picked, pick] = useState<string>();
  const [from, setFrom] = useState<string | null>(() => minuteAt(0.4, Math.floor));
  const [to, setTo] = useState<string | null>(() => minuteAt(0.55, (minutes) => Math.floor(minutes) + 1));
  const server = picked ?? servers[0];

  async function add(): Promise<void> {
    const fromMs = Math.max(0, Date.parse(from ?? "") - start);
    if (!(fromMs <= workload.spanMs)) throw invalid([{ path: "fromMs", message: t.outsideWorkload }]);
    const toMs = to === null ? undefined : Math.max(0, Date.parse(to) - start);
    const checked = validate(outageSchema, { server, fromMs, toMs }, locale);
    if (!checked.ok) throw invalid(checked.errors);
    onAdd(checked.value);
  }

  return (
    <FormDialog title={t.addOutage} action={t.addOutage} onSubmit={add} onClose={onClose}>
      {(errorAt) => (
        <>
          <p className="text-muted">{t.outageExplained(format.dateTime(start), format.dateTime(end))}</p>
          <Select
            label={t.server}
            value={server ?? null}
            onChange={pick}
            options={servers.map((value) => ({ value }))}
            error={errorAt("server")}
          />
          <div className="grid grid-cols-2 gap-3">
            <DateTimeField
              label={t.from}
              timeZone={format.timeZone}
              value={from}
              onChange={setFrom}
              error={errorAt("fromMs")}
            />
            <DateTimeField
              label={t.untilOrEnd}
              timeZone={format.timeZone}
              value={to}
              onChange={setTo}
              error={errorAt("toMs")}
            />
          </div>
        </>
      )}
    </FormDialog>
  );
}
