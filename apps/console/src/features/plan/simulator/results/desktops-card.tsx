import { type SeatlessOnBothSides, seatlessOnBothSides } from "@usher/simulator";
import type { ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Card } from "../../../../ui/card.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import type { FinishedRun } from "../use-run.ts";
import { BeforeAndAfter } from "./before-and-after.tsx";
import { type GroupColumn, GroupTable } from "./group-table.tsx";
import { messages } from "./messages.ts";

/** Who would have found no seat at a desktop, and when. */
export function DesktopsCard({ run }: { run: FinishedRun }): ReactElement | null {
  const t = useMessages(messages);
  const { number, date, time } = useFormat(run.timeZone);
  const { workload, saved, draft } = run.report;
  const { requests, foundNoSeat, seatHours } = (draft ?? saved).outside;
  if (requests === 0) return null;

  const users = seatlessOnBothSides(saved.seatlessUsers, draft?.seatlessUsers);
  const start = Date.parse(workload.start);
  const timeAt = (atMs: number): string => `${date(start + atMs)} ${time(start + atMs)}`;
  const columns: GroupColumn<SeatlessOnBothSides>[] = [
    { label: t.foundNoSeat, render: (user) => <BeforeAndAfter saved={user.saved} draft={user.draft} /> },
    { label: t.checkouts, render: (user) => number(user.requests) },
    { label: t.firstTime, render: (user) => timeAt(user.firstAtMs) },
    { label: t.lastTime, render: (user) => timeAt(user.lastAtMs) },
  ];
  const sentences = [
    t.desktopUse(requests, number(seatHours, 1)),
    draft ? t.seatlessOnBothSides(saved.outside.foundNoSeat, foundNoSeat) : t.seatless(foundNoSeat),
  ];
  return (
    <Card title={t.desktops} description={sentences.join(" ")} flush>
      {users.length > 0 && (
        <GroupTable
          run={run}
          title={t.whoFindsNoSeat}
          grouping="user"
          groups={users}
          columns={columns}
          filter={{ show: "foundNoSeat" }}
        />
      )}
    </Card>
  );
}
