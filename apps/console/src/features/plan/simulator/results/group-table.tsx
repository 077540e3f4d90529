import type { RowFilter, WorkloadProfile } from "@usher/simulator";
import { ChevronRight } from "lucide-react";
import { Fragment, type ReactElement, type ReactNode, useState } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { cx } from "../../../../ui/cx.ts";
import { DataTable, numeric } from "../../../../ui/data-table.tsx";
import { SegmentedControl } from "../../../../ui/segmented-control.tsx";
import type { FinishedRun } from "../use-run.ts";
import { messages } from "./messages.ts";
import { usePage } from "./pager.tsx";
import { RequestTable } from "./request-table.tsx";

const GROUPINGS = ["user", "project"] as const;
export type Grouping = (typeof GROUPINGS)[number];

interface GroupingSwitchProps {
  workload: WorkloadProfile;
  value: Grouping;
  onChange: (grouping: Grouping) => void;
}

export function GroupingSwitch({ workload, ...props }: GroupingSwitchProps): ReactElement | null {
  const t = useMessages(messages);
  if (workload.missingFacts.includes("project")) return null;
  const options = GROUPINGS.map((value) => ({ value, label: t.groupings[value] }));
  return <SegmentedControl {...props} label={t.groupBy} options={options} />;
}

export interface GroupColumn<Group> {
  label: string;
  render(group: Group): ReactNode;
}

interface GroupTableProps<Group> {
  run: FinishedRun;
  title: string;
  grouping: Grouping;
  groups: readonly Group[];
  columns: readonly GroupColumn<Group>[];
  /** The requests that a name opens to. */
  filter: RowFilter;
}

/** Users or projects with their figures. */
export function GroupTable<Group extends { name: string }>(props: GroupTableProps<Group>): ReactElement {
  const { run, title, grouping, groups, columns, filter } = props;
  const t = useMessages(messages);
  const [shown, pager] = usePage(groups, 6);
  const [opened, setOpened] = useState<string>();
  return (
    <div className="not-first:border-t">
      <DataTable
        label={title}
        headings={[{ label: title, className: "w-1/4" }, ...columns.map(({ label }) => numeric(label))]}
        rows={shown}
      >
        {(group) => {
          const { name } = group;
          const isOpen = name === opened;
          return (
            <Fragment key={name}>
              <tr>
                <th scope="row">
                  <button
                    type="button"
                    aria-expanded={isOpen}
                    onClick={() => setOpened(isOpen ? undefined : name)}
                    className="flex w-full min-w-24 cursor-pointer items-center gap-1 rounded-xs text-left font-medium wrap-anywhere"
                  >
                    <ChevronRight className={cx("text-muted transition-transform", isOpen && "rotate-90")} />
                    {name || t.unnamed[grouping]}
                  </button>
                </th>
                {columns.map(({ label, render }) => (
                  <td key={label} className="text-right whitespace-nowrap">
                    {render(group)}
                  </td>
                ))}
              </tr>
              {isOpen && (
                <tr>
                  <td colSpan={columns.length + 1} className="bg-canvas p-0 pl-5">
                    <RequestTable run={run} filter={{ ...filter, [grouping]: name }} pageSize={8} />
                  </td>
                </tr>
              )}
            </Fragment>
          );
        }}
      </DataTable>
      {pager}
    </div>
  );
}
