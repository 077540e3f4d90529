import type { ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { useFormat } from "../../../../i18n/use-format.ts";
import { Select } from "../../../../ui/select.tsx";
import type { WorkloadInfo } from "../api.ts";
import { messages } from "./messages.ts";

interface WorkloadSelectProps {
  workloads: WorkloadInfo[];
  value: WorkloadInfo;
  onChange: (id: string) => void;
  className?: string;
}

export function WorkloadSelect({ workloads, value, ...props }: WorkloadSelectProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const describe = ({ source, requests, start, spanMs }: WorkloadInfo): string =>
    `${t.sources[source]} · ${t.demand(requests, format.date(start), format.duration(spanMs))}`;
  const options = workloads.map((each) => ({ value: each.id, label: each.name, description: describe(each) }));
  return <Select {...props} label={t.workload} value={value.id} options={options} description={describe(value)} />;
}
