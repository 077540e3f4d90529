import { addressOf, type ServerTrace, serverNamer } from "@usher/engine";
import type { Summary } from "@usher/simulator";
import { memo, type ReactElement } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { NumberField } from "../../ui/number-field.tsx";
import { SeatBar } from "../../ui/seat-bar.tsx";
import { seriesColour } from "../../ui/series-colour.ts";
import { Switch } from "../../ui/switch.tsx";
import { messages as explanationMessages } from "../explanation/messages.ts";
import { messages } from "./messages.ts";
import { type Choices, type MockServer, type Setup, serverKey } from "./setup.ts";

interface MockServersProps {
  setup: Setup;
  summary?: Summary;
  withoutDraft?: Summary;
  /** For the thresholds of the cascade that won. */
  traces?: readonly ServerTrace[];
  errors: ReadonlyMap<string, string>;
  onChoose: (choices: Choices) => void;
}

const COLUMNS = "grid grid-cols-[minmax(0,1fr)_4.25rem_4.25rem_3rem] gap-x-2";

/** The servers of the run, each with the seats that land on it. */
export const MockServers = memo(function MockServers({
  setup,
  summary,
  withoutDraft,
  traces,
  errors,
  onChoose,
}: MockServersProps): ReactElement {
  const t = useMessages(messages);
  const explanation = useMessages(explanationMessages);
  const shorten = serverNamer(setup.servers.map(addressOf));

  function marksFor(server: MockServer): { seats: number; label: string }[] {
    const { maxUsagePct, maxSeats } = traces?.find((trace) => trace.server === addressOf(server))?.threshold ?? {};
    return [
      maxUsagePct !== undefined && {
        seats: (maxUsagePct * (server.total || 0)) / 100,
        label: explanation.spillsAtPct(maxUsagePct),
      },
      maxSeats !== undefined && { seats: maxSeats, label: explanation.spillsAtSeats(maxSeats) },
      server.limit !== undefined && { seats: server.limit, label: t.limit(server.limit) },
    ].filter((mark) => mark !== false);
  }

  function renderServer(server: MockServer, index: number): ReactElement {
    const address = addressOf(server);
    const name = shorten(address);
    const change = (fields: Partial<MockServer>): void =>
      onChoose({ servers: { [serverKey(setup.request, server)]: fields } });
    const bar = {
      total: server.total || 0,
      consumed: server.consumed || 0,
      reserved: server.reserved,
      healthy: server.healthy,
    };
    const addedIn = (side: Summary | undefined): number =>
      side?.servers.find((each) => each.server === address)?.peakAdded ?? 0;
    const [added, addedWithoutDraft] = [addedIn(summary), addedIn(withoutDraft)];
    const marks = marksFor(server);
    return (
      <li key={address} aria-label={name} className="flex flex-col gap-1.5 border-t py-2 last:pb-0">
        <div className={`${COLUMNS} items-start`}>
          <p className="flex min-h-8 flex-wrap items-center gap-x-2" title={address}>
            <span className="size-2.5 shrink-0 rounded-xs" style={{ background: seriesColour(index) }} />
            <span className="font-medium wrap-anywhere">{name}</span>
            <span className="text-xs text-muted">{marks.map(({ label }) => label).join(", ")}</span>
          </p>
          <NumberField
            label={t.inUseOn(name)}
            hideLabel
            value={server.consumed === null ? null : server.consumed + server.reserved}
            min={0}
            placeholder="0"
            error={errors.get(`pool.servers.${index}.consumed`)}
            onChange={(consumed) => change({ consumed, reserved: 0 })}
          />
          <NumberField
            label={t.totalOn(name)}
            hideLabel
            value={server.total}
            min={0}
            error={errors.get(`pool.servers.${index}.total`)}
            onChange={(total) => change({ total })}
          />
          <Switch
            aria-label={t.isHealthy(name)}
            className="mt-1 justify-self-end"
            isSelected={server.healthy}
            onChange={(healthy) => change({ healthy })}
          />
        </div>
        <div className="grid grid-cols-[minmax(0,1fr)_7.5rem] items-center gap-x-3 text-xs tabular-nums">
          <SeatBar {...bar} added={added} addedColour={seriesColour(index)} marks={marks} />
          <span className="font-semibold">{t.landed(added)}</span>
          {withoutDraft && (
            <>
              <SeatBar
                {...bar}
                added={addedWithoutDraft}
                addedColour={seriesColour(index)}
                size="sm"
                className="opacity-55"
              />
              <span className="text-muted">{t.landedWithoutDraft(addedWithoutDraft)}</span>
            </>
          )}
        </div>
      </li>
    );
  }

  return (
    <div>
      <div className={`${COLUMNS} field-label pb-1`}>
        <h3>{t.mockServers}</h3>
        <span aria-hidden>{t.inUse}</span>
        <span aria-hidden>{t.total}</span>
        <span aria-hidden className="text-right">
          {t.healthy}
        </span>
      </div>
      {setup.isMadeUp && <p className="pb-2 text-xs text-warning">{t.madeUp}</p>}
      <ul aria-label={t.mockServers}>{setup.servers.map(renderServer)}</ul>
      {setup.heldNow !== undefined && (
        <Switch className="mt-3" isSelected={setup.heldNow} onChange={(heldNow) => onChoose({ heldNow })}>
          {t.heldNow}
        </Switch>
      )}
    </div>
  );
});
