import { CHANGES, type GroupChange, netLoss, simulatorWording } from "@usher/simulator";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Card } from "../../../../ui/card.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import type { FinishedRun } from "../use-run.ts";
import { BeforeAndAfter } from "./before-and-after.tsx";
import { type GroupColumn, type Grouping, GroupingSwitch, GroupTable } from "./group-table.tsx";
import { messages } from "./messages.ts";
import { useWaitFormat } from "./use-wait-format.ts";

/** Who the draft costs time or seats and who it helps, by user or project. Each opens to the requests that changed. */
export function GainsAndLosses({ run }: { run: FinishedRun }): ReactElement | null {
  const t = useMessages(messages);
  const names = useMessages(simulatorWording);
  const { duration, number } = useFormat();
  const wait = useWaitFormat();
  const [grouping, setGrouping] = useState<Grouping>("user");
  const { comparison } = run.report;
  if (!comparison?.byUser.length) return null;

  const { changes, byUser, byProject } = comparison;
  const changed = Object.values(changes).reduce((sum, count) => sum + count);
  const groups = grouping === "user" ? byUser : byProject;
  const parts = {
    losers: groups.filter((group) => netLoss(group) > 0),
    winners: groups.filter((group) => netLoss(group) < 0).reverse(),
    others: groups.filter((group) => netLoss(group) === 0),
  };
  const columns: GroupColumn<GroupChange>[] = [
    {
      label: names.measures.meanWait,
      render: (group) => <BeforeAndAfter saved={group.savedMeanWaitMs} draft={group.draftMeanWaitMs} show={wait} />,
    },
    {
      label: t.delayInAll,
      render: ({ addedWaitMs: ms }) => (ms === 0 ? "–" : (ms > 0 ? "+" : "−") + duration(Math.abs(ms))),
    },
    ...CHANGES.filter((change) => changes[change] > 0).map((change) => ({
      label: names.changes[change],
      render: (group: GroupChange) => (group.changes[change] > 0 ? number(group.changes[change]) : "–"),
    })),
  ];
  const actions = <GroupingSwitch workload={run.report.workload} value={grouping} onChange={setGrouping} />;
  return (
    <Card title={t.gainsAndLosses} description={t.changedCount(changed)} actions={actions} flush>
      {(["losers", "winners", "others"] as const).map(
        (part) =>
          parts[part].length > 0 && (
            <GroupTable
              key={`${part} ${grouping}`}
              run={run}
              title={t.parts[part]}
              grouping={grouping}
              groups={parts[part]}
              columns={columns}
              filter={{ show: "changed", source: "jobs" }}
            />
          ),
      )}
    </Card>
  );
}
