import type { ReactElement } from "react";
import type { WorkloadInfo } from "../../../../api/simulation.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import { Select } from "../../../../ui/select.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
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
