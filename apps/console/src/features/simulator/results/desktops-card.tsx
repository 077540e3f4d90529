import type { SeatlessUser } from "@usher/simulator";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../i18n/use-format.ts";
import { Card } from "../../../ui/card.tsx";
import type { FinishedRun } from "../run-state.tsx";
import { BeforeAndAfter } from "./before-and-after.tsx";
import { type GroupColumn, GroupTable } from "./group-table.tsx";
import { messages } from "./messages.ts";

/** As on the draft's side, if the user goes without a seat there. */
interface UserOnBothSides extends SeatlessUser {
  saved: number;
  draft: number;
}

/** Who would have found no seat at a desktop, and when. */
export function DesktopsCard({ run }: { run: FinishedRun }): ReactElement | null {
  const t = useMessages(messages);
  const { number, date, time } = useFormat(run.timeZone);
  const { workload, saved, draft } = run.report;
  const { requests, foundNoSeat, seatHours } = (draft ?? saved).outside;
  if (requests === 0) return null;

  const users = new Map<string, UserOnBothSides>();
  for (const user of saved.seatlessUsers) users.set(user.name, { ...user, saved: user.foundNoSeat, draft: 0 });
  for (const user of (draft ?? saved).seatlessUsers)
    users.set(user.name, { ...user, saved: users.get(user.name)?.saved ?? 0, draft: user.foundNoSeat });
  const start = Date.parse(workload.start);
  const moment = (atMs: number): string => `${date(start + atMs)} ${time(start + atMs)}`;
  const columns: GroupColumn<UserOnBothSides>[] = [
    { label: t.foundNoSeat, render: (user) => <BeforeAndAfter saved={user.saved} draft={user.draft} /> },
    { label: t.checkouts, render: (user) => number(user.requests) },
    { label: t.firstTime, render: (user) => moment(user.firstAtMs) },
    { label: t.lastTime, render: (user) => moment(user.lastAtMs) },
  ];
  const sentences = [
    t.desktopUse(requests, number(seatHours, 1)),
    draft ? t.seatlessOnBothSides(saved.outside.foundNoSeat, foundNoSeat) : t.seatless(foundNoSeat),
  ];
  return (
    <Card title={t.desktops} description={sentences.join(" ")} flush>
      {users.size > 0 && (
        <GroupTable
          run={run}
          title={t.whoFindsNoSeat}
          grouping="user"
          groups={[...users.values()].sort((a, b) => b.draft - a.draft)}
          columns={columns}
          filter={{ show: "foundNoSeat" }}
        />
      )}
    </Card>
  );
}
