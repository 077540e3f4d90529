import { poolLabel } from "@usher/engine";
import { CHANGES, type ChangeGroup, simulatorWording } from "@usher/simulator";
import { ChevronRight } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { useFormat } from "../../i18n/use-format.ts";
import { Card } from "../../ui/card.tsx";
import { cx } from "../../ui/cx.ts";
import { usePage } from "../simulator/results/pager.tsx";
import { RequestTable } from "../simulator/results/request-table.tsx";
import type { FinishedRun } from "../simulator/run-state.tsx";
import { messages } from "./messages.ts";

/** Just the requests whose fate the draft changes, by user and feature. */
export function ChangedGroups({ run }: { run: FinishedRun }): ReactElement | null {
  const t = useMessages(messages);
  const { changes: names } = useMessages(simulatorWording);
  const { comparison } = run.report;
  const [shown, pager] = usePage(comparison?.groups ?? [], 8);
  if (!comparison?.changed) return null;

  const { changed, changes, groups, groupCount } = comparison;
  const columns = CHANGES.filter((change) => changes[change] > 0);
  const description =
    t.changedCount(changed) + (groups.length < groupCount ? t.largestGroups(groups.length, groupCount) : "");
  return (
    <Card title={t.changedRequests} description={description} flush>
      <table className="data-table" aria-label={t.changedRequests}>
        <thead>
          <tr>
            <th>{t.user}</th>
            <th>{t.feature}</th>
            {columns.map((change) => (
              <th key={change} className="text-right">
                {names[change]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((group) => (
            <GroupRows
              key={JSON.stringify([group.user, group.vendor, group.feature])}
              run={run}
              group={group}
              columns={columns}
            />
          ))}
        </tbody>
      </table>
      {pager}
    </Card>
  );
}

interface GroupRowsProps {
  run: FinishedRun;
  group: ChangeGroup;
  columns: (typeof CHANGES)[number][];
}

function GroupRows({ run, group, columns }: GroupRowsProps): ReactElement {
  const { number } = useFormat();
  const [isOpen, setOpen] = useState(false);
  const { user, vendor, feature, changes } = group;
  return (
    <>
      <tr>
        <th scope="row">
          <button
            type="button"
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
            className="flex w-full cursor-pointer items-center gap-1 rounded-xs text-left font-medium wrap-anywhere"
          >
            <ChevronRight className={cx("text-muted transition-transform", isOpen && "rotate-90")} />
            {user}
          </button>
        </th>
        <td className="wrap-anywhere">{poolLabel(group)}</td>
        {columns.map((change) => (
          <td key={change} className={cx("text-right", changes[change] === 0 && "text-muted")}>
            {changes[change] === 0 ? "–" : number(changes[change])}
          </td>
        ))}
      </tr>
      {isOpen && (
        <tr>
          <td colSpan={columns.length + 2} className="bg-canvas p-0 pl-5">
            <RequestTable run={run} filter={{ show: "changed", user, vendor, feature }} pageSize={8} />
          </td>
        </tr>
      )}
    </>
  );
}
