import { Link } from "@tanstack/react-router";
import { addressOf } from "@usher/engine";
import type { ServerStats } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../i18n/use-format.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Button } from "../../../ui/button.tsx";
import { ConfirmDialog } from "../../../ui/confirm-dialog.tsx";
import { SeatBar } from "../../../ui/seat-bar.tsx";
import { forgetPolls } from "./live-api.ts";
import { messages } from "./messages.ts";

interface ServerRowProps {
  pool: string;
  server: ServerStats;
  onShowHolders: (place: { pool: string; server: string; isKeptOff: boolean }) => void;
}

function ForgetPollsButton({ server }: { server: string }): ReactElement {
  const t = useMessages(messages);
  const [isAsking, setIsAsking] = useState(false);
  return (
    <>
      <Button size="sm" onPress={() => setIsAsking(true)}>
        {t.forget}
      </Button>
      {isAsking && (
        <ConfirmDialog
          title={t.forgetTitle(server)}
          action={t.forget}
          onConfirm={() => forgetPolls(server)}
          onClose={() => setIsAsking(false)}
        >
          <p>{t.forgetBody}</p>
        </ConfirmDialog>
      )}
    </>
  );
}

function ServerStatus({ server }: { server: ServerStats }): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const canEdit = useCan("editor");
  const { healthy, shortfall, drainedBy, machine, polledAt, problem, stale } = server;
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
      <Badge tone={healthy ? "success" : "danger"}>{healthy ? t.healthy : t.unhealthy}</Badge>
      {shortfall > 0 && <Badge tone="danger">{t.shortfall(shortfall)}</Badge>}
      {drainedBy && machine && (
        <>
          <Badge tone="warning">
            {machine.openPools > 0 ? t.closedHere : machine.seatsInUse > 0 ? t.draining : t.drained}
          </Badge>
          <span className="wrap-anywhere">
            {t.drainedBy}{" "}
            <Link to="/rules/edit/$id" params={{ id: drainedBy }} className="link underline">
              {drainedBy}
            </Link>
          </span>
          {machine.seatsInUse > 0 && <span className="wrap-anywhere">{t.machineInUse(machine.seatsInUse)}</span>}
          {machine.openPools > 0 && <span className="wrap-anywhere">{t.machineOpen(machine.openPools)}</span>}
        </>
      )}
      {server.idleReservations?.map(({ kind, name, seats }) => (
        <span key={`${kind} ${name}`} className="wrap-anywhere">
          {t.idleReservation(seats, name)}
        </span>
      ))}
      {polledAt && <span>{t.polled(format.relative(polledAt))}</span>}
      {problem && <p className="basis-full text-ink wrap-anywhere">{problem}</p>}
      {stale && canEdit && <ForgetPollsButton server={addressOf(server)} />}
    </div>
  );
}

export function ServerRow({ pool, server, onShowHolders }: ServerRowProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const address = addressOf(server);
  const { total, consumed, reserved, free, limit, healthy } = server;
  const marks = limit === undefined ? [] : [{ seats: limit, label: t.limit(limit) }];
  return (
    <tr className="*:py-1.5">
      <th scope="row" className="wrap-anywhere md:min-w-52">
        {address}
      </th>
      <td className="max-md:hidden">
        {total === undefined ? (
          <span className="text-xs text-muted">{t.noOwnCount}</span>
        ) : (
          <SeatBar {...{ total, consumed, reserved, healthy, marks }} />
        )}
      </td>
      <td className="text-right max-md:hidden">{format.number(consumed)}</td>
      <td className="text-right max-md:hidden">{format.number(reserved)}</td>
      <td className="text-right font-medium">{healthy ? format.number(free) : "–"}</td>
      <td className="text-right max-md:hidden">{total === undefined ? "–" : format.number(total)}</td>
      <td>
        <ServerStatus server={server} />
      </td>
      <td>
        <Button
          variant="ghost"
          size="sm"
          aria-label={`${t.holders}: ${pool}, ${address}`}
          onPress={() => onShowHolders({ pool, server: address, isKeptOff: server.drainedBy !== undefined })}
        >
          {t.holders}
        </Button>
      </td>
    </tr>
  );
}
