import {
  addressOf,
  CANDIDATE,
  catalogWording,
  normaliseTarget,
  type Server,
  targetKeysOf,
  usedSeats,
} from "@usher/engine";
import { type ReactElement, useContext, useMemo } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { ComboBox } from "../../../ui/combo-box.tsx";
import type { Option } from "../../../ui/options.tsx";
import { SeatBar } from "../../../ui/seat-bar.tsx";
import type { NodeId } from "../draft/tree.ts";
import { useNotes } from "../form/notes.tsx";
import { messages } from "../messages.ts";
import { keyOf } from "../review/field-key.ts";
import { poolsInScope, serversOf, sumOf } from "../review/inventory.ts";
import { InventoryContext, useEditor, useEditorState } from "../state/editor-context.ts";

/** The servers that the rule can reach, with the seats of the pools that it names. */
export function useServersInScope(): Server[] {
  const { pools } = useContext(InventoryContext);
  const when = useEditorState(({ review }) => review.draft.when);
  return useMemo(() => serversOf(poolsInScope(when, pools)), [when, pools]);
}

export function serversNamed(target: string, servers: readonly Server[]): Server[] {
  const key = normaliseTarget(target).toLowerCase();
  return servers.filter((server) => targetKeysOf(server).includes(key));
}

function Load({ server }: { server: Server }): ReactElement {
  const t = useMessages(messages);
  const { total, consumed, reserved, healthy, costPerSeatHour } = server;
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
  /** The action or the list entry whose target this is. */
  id: NodeId;
  edit: "setAction" | "setServer";
  target: string;
  offersCandidate?: boolean;
  className?: string;
}

export function ServerPicker({ id, edit, target, offersCandidate, className }: ServerPickerProps): ReactElement {
  const t = useMessages(messages);
  const { candidate } = catalogWording[useLocale()];
  const { store } = useEditor();
  const servers = useServersInScope();
  const field = keyOf(id, "target");
  const options = useMemo((): Option[] => {
    const known = servers.map((server) => ({ value: addressOf(server), description: <Load server={server} /> }));
    return offersCandidate ? [...known, { value: CANDIDATE, label: candidate, description: t.candidateHint }] : known;
  }, [servers, offersCandidate, candidate, t]);
  const named = serversNamed(target, servers);
  const note = offersCandidate && target === CANDIDATE ? t.candidateHint : undefined;

  function set(next: string): void {
    if (next !== target) store.edit({ do: edit, id, change: { target: next } }, field);
  }

  function type(text: string): void {
    // A pasted 27000@host is turned round at once. One being typed is left until it is whole.
    const isOneKey = Math.abs(text.length - target.length) === 1;
    set(isOneKey ? text : normaliseTarget(text));
  }

  return (
    <div data-field={field} className={className}>
      <ComboBox
        label={t.server}
        hideLabel={edit === "setServer"}
        placeholder={t.serverPlaceholder}
        suggestions={options}
        value={target}
        onChange={type}
        onBlur={() => set(normaliseTarget(target))}
        description={named.length > 0 ? <Load server={named.reduce(sumOf)} /> : note}
        {...useNotes(field)}
      />
    </div>
  );
}
