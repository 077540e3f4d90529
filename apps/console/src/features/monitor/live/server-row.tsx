import { Link } from "@tanstack/react-router";
import { addressOf } from "@usher/engine";
import type { ServerStats } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Button } from "../../../ui/button.tsx";
import { ConfirmDialog } from "../../../ui/confirm-dialog.tsx";
import { SeatBar } from "../../../ui/seat-bar.tsx";
import { ServerAddress } from "../../../ui/server-address.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { forgetPolls } from "./live-api.ts";
import { messages } from "./messages.ts";

interface ServerRowProps {
  pool: string;
  server: ServerStats;
  onShowHolders: (filter: { pool: string; server: string; isKeptOff: boolean }) => void;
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
    <tr className="max-md:flex-row max-md:flex-wrap max-md:gap-x-4 max-md:pr-4 md:*:py-1.5">
      <th scope="row" className="max-md:basis-full max-md:pr-20 md:min-w-52">
        <ServerAddress host={server.host} port={server.port} />
      </th>
      <td className="max-md:hidden">
        {total === undefined ? (
          <span className="text-xs text-muted">{t.noOwnCount}</span>
        ) : (
          <SeatBar {...{ total, consumed, reserved, healthy, marks }} />
        )}
      </td>
      <td data-label={t.inUse} className="md:text-right">
        {format.number(consumed)}
      </td>
      <td data-label={t.admitted} className="md:text-right">
        {format.number(reserved)}
      </td>
      <td data-label={t.free} className="font-medium md:text-right">
        {healthy ? format.number(free) : "–"}
      </td>
      <td data-label={t.total} className="md:text-right">
        {total === undefined ? "–" : format.number(total)}
      </td>
      <td className="max-md:basis-full">
        <ServerStatus server={server} />
      </td>
      <td className="row-actions">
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
