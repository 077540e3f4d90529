import { addressOf, isSamePool, type ServerTrace, serverNamer } from "@usher/engine";
import type { Summary } from "@usher/simulator";
import { memo, type ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { NumberField } from "../../../ui/number-field.tsx";
import { SeatBar } from "../../../ui/seat-bar.tsx";
import { seriesColour } from "../../../ui/series-colour.ts";
import { Switch } from "../../../ui/switch.tsx";
import { messages as explanationMessages } from "../explanation/messages.ts";
import { messages } from "./messages.ts";
import { type Choices, type MockPool, type MockServer, type Setup, serverKey } from "./setup.ts";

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

interface ServerFieldsProps {
  name: string;
  id: string;
  inUse: number | null;
  total: MockServer["total"];
  isHealthy: boolean;
  isUncounted: boolean;
  inUseError?: string;
  totalError?: string;
  onChoose: (choices: Choices) => void;
}

/** Takes plain values, so that an answer redraws the bars alone. */
const ServerFields = memo(function ServerFields(props: ServerFieldsProps): ReactElement {
  const { name, id, inUse, total, isHealthy, isUncounted, inUseError, totalError, onChoose } = props;
  const t = useMessages(messages);
  const change = (fields: Partial<MockServer>): void => onChoose({ servers: { [id]: fields } });
  return (
    <>
      <NumberField
        label={t.inUseOn(name)}
        hideLabel
        value={inUse}
        min={0}
        placeholder="0"
        error={inUseError}
        onChange={(consumed) => change({ consumed, reserved: 0 })}
      />
      <NumberField
        label={t.totalOn(name)}
        hideLabel
        value={total}
        min={0}
        placeholder={isUncounted ? "–" : undefined}
        error={totalError}
        onChange={(typed) => change({ total: typed })}
      />
      <Switch
        aria-label={t.isHealthy(name)}
        className="mt-1 justify-self-end"
        isSelected={isHealthy}
        onChange={(healthy) => change({ healthy })}
      />
    </>
  );
});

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
  const [own, ...drawn] = setup.pools as [MockPool, ...MockPool[]];
  const addresses = [...new Set(setup.pools.flatMap(({ servers }) => servers.map(addressOf)))];
  const shorten = serverNamer(addresses);

  function marksFor(pool: MockPool, server: MockServer): { seats: number; label: string }[] {
    const traced = pool === own ? traces?.find((trace) => trace.server === addressOf(server)) : undefined;
    const { maxUsagePct, maxSeats } = traced?.threshold ?? {};
    return [
      maxUsagePct !== undefined && {
        seats: (maxUsagePct * (server.total || 0)) / 100,
        label: explanation.spillsAtPct(maxUsagePct),
      },
      maxSeats !== undefined && { seats: maxSeats, label: explanation.spillsAtSeats(maxSeats) },
      server.limit !== undefined && { seats: server.limit, label: t.limit(server.limit) },
    ].filter((mark) => mark !== false);
  }

  function renderServer(pool: MockPool, server: MockServer, index: number): ReactElement {
    const address = addressOf(server);
    const name = pool === own ? shorten(address) : t.drawnServer(pool.feature, shorten(address));
    const colour = seriesColour(addresses.indexOf(address));
    const path = `pools.${setup.pools.indexOf(pool)}.servers.${index}`;
    const isUncounted = pool.draws !== undefined && typeof server.total !== "number";
    const bar = {
      total: server.total || 0,
      consumed: server.consumed || 0,
      reserved: server.reserved,
      healthy: server.healthy,
    };
    const addedIn = (side: Summary | undefined): number =>
      side?.servers.find((each) => each.server === address && isSamePool(each, pool))?.peakAdded ?? 0;
    const [added, addedWithoutDraft] = [addedIn(summary), addedIn(withoutDraft)];
    const marks = marksFor(pool, server);
    return (
      <li key={address} aria-label={name} className="flex flex-col gap-1.5 border-t py-2 last:pb-0">
        <div className={`${COLUMNS} items-start`}>
          <p className="flex min-h-8 flex-wrap items-center gap-x-2" title={address}>
            <span className="size-2.5 shrink-0 rounded-xs" style={{ background: colour }} />
            <span className="font-medium wrap-anywhere">{name}</span>
            <span className="text-xs text-muted">{marks.map(({ label }) => label).join(", ")}</span>
          </p>
          <ServerFields
            name={name}
            id={serverKey(pool, server)}
            inUse={server.consumed === null ? null : server.consumed + server.reserved}
            total={server.total}
            isHealthy={server.healthy}
            isUncounted={isUncounted}
            inUseError={errors.get(`${path}.consumed`)}
            totalError={errors.get(`${path}.total`)}
            onChoose={onChoose}
          />
        </div>
        {/* The bars slide from one answer to the next, but not to the first: each frame of that lays the page out. */}
        <div
          key={summary ? "answered" : "waiting"}
          className="grid grid-cols-[minmax(0,1fr)_7.5rem] items-center gap-x-3 text-xs tabular-nums"
        >
          {isUncounted ? (
            <span className="text-muted">{t.uncounted}</span>
          ) : (
            <SeatBar {...bar} added={added} addedColour={colour} marks={marks} />
          )}
          <span className="font-semibold">{t.landed(added)}</span>
          {withoutDraft && !isUncounted && (
            <>
              <SeatBar {...bar} added={addedWithoutDraft} addedColour={colour} size="sm" className="opacity-55" />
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
      <ul aria-label={t.mockServers}>{own.servers.map((server, index) => renderServer(own, server, index))}</ul>
      {drawn.map((pool) => {
        const title = t.draws(own.draws?.find(({ feature }) => feature === pool.feature)?.seats ?? 1, pool.feature);
        return (
          <div key={pool.feature} className="pt-3">
            <h4 className="field-label pb-1">{title}</h4>
            <ul aria-label={title}>{pool.servers.map((server, index) => renderServer(pool, server, index))}</ul>
          </div>
        );
      })}
      {setup.heldNow !== undefined && (
        <Switch className="mt-3" isSelected={setup.heldNow} onChange={(heldNow) => onChoose({ heldNow })}>
          {t.heldNow}
        </Switch>
      )}
    </div>
  );
});
