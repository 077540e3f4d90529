import {
  addressOf,
  CANDIDATE,
  catalogWording,
  normaliseTarget,
  type Pool,
  type Server,
  targetKeysOf,
  usedSeats,
} from "@usher/engine";
import { type ReactElement, useContext, useMemo } from "react";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { ComboBox } from "../../../../ui/combo-box.tsx";
import type { Option } from "../../../../ui/options.tsx";
import { SeatBar } from "../../../../ui/seat-bar.tsx";
import { type ActionName, type ServerName, useField } from "../form/use-field.ts";
import { messages } from "../messages.ts";
import { distinctServers, poolsInScope, sumServers } from "../review/site.ts";
import { SiteContext, useEditorState } from "../state/editor-context.ts";

/** The pools that the rule names, and their servers with those pools' seats. */
export function useServersInScope(): { pools: readonly Pool[]; servers: Server[] } {
  const site = useContext(SiteContext);
  const when = useEditorState(({ review }) => review.draft.when);
  return useMemo(() => {
    const pools = poolsInScope(when, site.pools);
    return { pools, servers: distinctServers(pools) };
  }, [when, site]);
}

function serversNamed(target: string, servers: readonly Server[]): Server[] {
  const key = normaliseTarget(target).toLowerCase();
  return servers.filter((server) => targetKeysOf(server).includes(key));
}

function Load({ server }: { server: Server }): ReactElement {
  const t = useMessages(messages);
  const { total = 0, consumed, reserved, healthy, costPerSeatHour } = server;
  return (
    <span className="flex flex-wrap items-center gap-x-2 tabular-nums">
      <span aria-hidden className="w-14">
        <SeatBar size="sm" total={total} consumed={consumed} reserved={reserved} healthy={healthy} />
      </span>
      <span>{t.load(usedSeats(server), total)}</span>
      <span className={healthy ? "text-success" : "font-medium text-danger"}>{healthy ? t.healthy : t.down}</span>
      {costPerSeatHour > 0 && <span>{t.metered}</span>}
    </span>
  );
}

interface ServerPickerProps {
  name: `${ActionName | ServerName}.target`;
  hideLabel?: boolean;
  offersCandidate?: boolean;
  className?: string;
}

export function ServerPicker({ name, hideLabel, offersCandidate, className }: ServerPickerProps): ReactElement {
  const t = useMessages(messages);
  const { candidate } = catalogWording[useLocale()];
  const { servers } = useServersInScope();
  const { value: target, onChange, ...notes } = useField(name);
  const options = useMemo((): Option[] => {
    const known = servers.map((server) => ({ value: addressOf(server), description: <Load server={server} /> }));
    return offersCandidate ? [...known, { value: CANDIDATE, label: candidate, description: t.candidateHint }] : known;
  }, [servers, offersCandidate, candidate, t]);
  const named = serversNamed(target, servers);
  const note = offersCandidate && target === CANDIDATE ? t.candidateHint : undefined;

  function type(text: string): void {
    // A pasted 27000@host is turned round at once. One being typed is left until it is whole.
    const isOneKey = Math.abs(text.length - target.length) === 1;
    onChange(isOneKey ? text : normaliseTarget(text));
  }

  return (
    <div data-field={name} className={className}>
      <ComboBox
        label={t.server}
        hideLabel={hideLabel}
        placeholder={t.serverPlaceholder}
        suggestions={options}
        value={target}
        onChange={type}
        onBlur={() => onChange(normaliseTarget(target))}
        description={named.length > 0 ? <Load server={named.reduce(sumServers)} /> : note}
        {...notes}
      />
    </div>
  );
}
