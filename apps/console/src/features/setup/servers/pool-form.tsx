import { LIMITS, poolLabel } from "@usher/engine";
import { licenceVariable, MANAGERS } from "@usher/importers";
import { Copy, Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { type ReactElement, useCallback, useLayoutEffect, useRef } from "react";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { Card } from "../../../ui/card.tsx";
import { ComboBox } from "../../../ui/combo-box.tsx";
import { PoolLink } from "../../../ui/pool-link.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { toast } from "../../../ui/toast.tsx";
import { DrawFields } from "./draw-fields.tsx";
import type { PoolChange, PoolEntry } from "./inventory-draft.ts";
import { messages } from "./messages.ts";
import { type PoolDraft, type ServerDraft, withNewServer } from "./pool-draft.ts";
import { PoolNotice } from "./pool-notice.tsx";
import { NUMBER_COLUMNS, ServerRows } from "./server-rows.tsx";
import { useLivePools } from "./use-live-pools.ts";

interface PoolFormProps {
  entry: PoolEntry;
  vendors: string[];
  /** The same vendor's other pools. */
  siblings: PoolEntry[];
  showsErrors: boolean;
  onSelect: (key: string) => void;
  onChange: (key: string, change: PoolChange | undefined) => void;
  onDuplicate: (draft: PoolDraft) => void;
}

/** Says what Usher cannot do, or has not tried, with the licence managers of a pool's servers. */
function ManagerNote({ draft: { vendor, servers } }: { draft: PoolDraft }): ReactNode {
  const t = useMessages(messages);
  const sentences = [...new Set(servers.flatMap(({ manager }) => manager || []))].flatMap((id) => {
    if (id === "other") return [t.pushedAsJson, t.notSteered];
    const { name, isUntried } = MANAGERS[id];
    return [isUntried ? t.untried(name) : [], licenceVariable(id, vendor) ? [] : t.notSteered].flat();
  });
  return sentences.length > 0 && <Callout tone="neutral">{[...new Set(sentences)].join(" ")}</Callout>;
}

export function PoolForm(props: PoolFormProps): ReactElement {
  const { entry, vendors, siblings, showsErrors, onSelect, onChange, onDuplicate } = props;
  const t = useMessages(messages);
  const { key, draft, seen } = entry;
  const { servers } = draft;
  const failures = useLivePools()?.failuresOf(draft);
  const isReadOnly = !useCan("editor") || entry.state === "removed";
  const errorAt = (path: string): string | undefined => (showsErrors ? entry.errors.get(path) : undefined);
  const change = (fields: Partial<PoolDraft>): void => onChange(key, { seen, draft: { ...draft, ...fields } });

  // One identity throughout, so that a key renders only its own row.
  const latest = useRef(entry);
  useLayoutEffect(() => {
    latest.current = entry;
  });
  const editServers = useCallback(
    (edit: (servers: ServerDraft[]) => ServerDraft[]): void => {
      const { key, seen, draft } = latest.current;
      onChange(key, { seen, draft: { ...draft, servers: edit(draft.servers) } });
    },
    [onChange],
  );
  const faultyRows = new Set(showsErrors ? [...entry.errors.keys()].map((path) => Number(path.split(".")[1])) : []);

  function remove(): void {
    onChange(key, seen && { seen, draft, isRemoved: true });
    if (!seen) toast(t.poolDiscarded, { action: { label: t.undo, onAction: () => change({}) } });
  }

  const name = draft.vendor || draft.feature ? poolLabel(draft) : t.newPool;
  const actions = !isReadOnly && (
    <>
      <Button size="sm" variant="ghost" icon={Copy} onPress={() => onDuplicate({ ...draft, feature: "" })}>
        {t.duplicatePool}
      </Button>
      <Button size="sm" variant="ghost" icon={Trash2} onPress={remove}>
        {t.removePool}
      </Button>
    </>
  );

  return (
    <Card title={entry.state === "saved" ? <PoolLink pool={draft} /> : name} actions={actions} flush>
      <div className="flex flex-col gap-3 p-4">
        <PoolNotice entry={entry} onKeep={() => change({})} />
        <div className="grid max-w-xl grid-cols-1 gap-3 sm:grid-cols-2">
          <ComboBox
            label={t.vendor}
            placeholder="MLM"
            autoFocus={draft.vendor === ""}
            isDisabled={isReadOnly}
            suggestions={vendors}
            value={draft.vendor}
            error={errorAt("vendor")}
            onChange={(vendor) => change({ vendor })}
          />
          <TextField
            label={t.feature}
            placeholder="MATLAB"
            autoFocus={draft.vendor !== "" && draft.feature === ""}
            isReadOnly={isReadOnly}
            value={draft.feature}
            error={errorAt("feature")}
            onChange={(feature) => change({ feature })}
          />
        </div>
        <DrawFields
          draft={draft}
          siblings={siblings}
          isReadOnly={isReadOnly}
          errorAt={errorAt}
          onChange={(draws) => change({ draws })}
          onSelect={onSelect}
        />
        <ManagerNote draft={draft} />
      </div>
      <div className="@container relative">
        <table
          aria-label={t.title}
          className="data-table @2xl:table-fixed @2xl:**:[td,th]:not-last:pr-1 @2xl:**:[td,th]:not-first:pl-1 @max-2xl:block"
        >
          <thead className="@max-2xl:hidden">
            <tr className="align-bottom *:whitespace-normal">
              <th>{t.fields.host}</th>
              {NUMBER_COLUMNS.map((name) => (
                <th key={name} className="w-19 lg:w-26">
                  {t.fields[name]}
                </th>
              ))}
              <th className="w-14">{t.fields.healthy}</th>
              <th className="w-21">
                <span className="sr-only">{t.actions}</span>
              </th>
            </tr>
          </thead>
          <tbody className="@max-2xl:block">
            {servers.map((server, index) => (
              <ServerRows
                key={server.row}
                server={server}
                position={index + 1}
                isLast={index === servers.length - 1}
                isReadOnly={isReadOnly}
                needsTotal={draft.draws.length === 0}
                errors={faultyRows.has(index) ? entry.errors : undefined}
                pollFailure={failures?.get(`${server.host}:${server.port}`)}
                onEdit={editServers}
              />
            ))}
          </tbody>
        </table>
      </div>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t px-4 py-3">
        {!isReadOnly && (
          <Button
            size="sm"
            icon={Plus}
            isDisabled={servers.length >= LIMITS.serversInPool}
            onPress={() => change(withNewServer(draft))}
          >
            {t.addServer}
          </Button>
        )}
        <p className="flex-1 basis-64 text-xs text-muted">{t.serversHelp}</p>
      </div>
    </Card>
  );
}
