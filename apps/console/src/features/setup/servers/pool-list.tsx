import { addressAsIn, drawsText, poolLabel } from "@usher/engine";
import { memo, type ReactElement, useId, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { SearchField } from "../../../ui/search-field.tsx";
import type { PoolEntry } from "./inventory-draft.ts";
import { messages } from "./messages.ts";
import { useLivePools } from "./use-live-pools.ts";

const STATE_TONES = { changed: "accent", added: "success", removed: "warning" } as const;

interface PoolChoiceProps {
  entry: PoolEntry;
  group: string;
  isSelected: boolean;
  isFailing: boolean;
  onSelect: (key: string) => void;
}

const PoolChoice = memo(function PoolChoice(props: PoolChoiceProps): ReactElement {
  const { entry, group, isSelected, isFailing, onSelect } = props;
  const t = useMessages(messages);
  const { key, draft, state } = entry;
  const seats = draft.servers.reduce((sum, { total }) => sum + (total || 0), 0);
  const hasOwnSeats = draft.draws.length === 0 || draft.servers.some(({ total }) => total !== null);
  return (
    <label className="relative flex cursor-pointer items-center gap-2 rounded-md px-2.5 py-1.5 [contain-intrinsic-size:auto_2.25rem] [content-visibility:auto] hover:bg-sunken has-checked:bg-accent-soft">
      <input
        type="radio"
        name={group}
        checked={isSelected}
        onChange={() => onSelect(key)}
        className="absolute inset-0 size-full cursor-pointer appearance-none rounded-md -outline-offset-2"
      />
      <span className="min-w-0 flex-1">
        <span className="block truncate font-medium">
          {draft.vendor || draft.feature ? poolLabel(draft) : t.newPool}
        </span>
        <span className="block text-xs text-muted">
          {t.poolSize(draft.servers.length, hasOwnSeats ? seats : undefined)}
        </span>
        {draft.draws.length > 0 && (
          <span className="block truncate text-xs text-muted">{t.takes(drawsText(draft.draws))}</span>
        )}
      </span>
      {isFailing && <Badge tone="danger">{t.pollFails}</Badge>}
      {state !== "saved" && <Badge tone={STATE_TONES[state]}>{t.states[state]}</Badge>}
    </label>
  );
});

interface PoolListProps {
  entries: PoolEntry[];
  selectedKey: string;
  onSelect: (key: string) => void;
}

export function PoolList({ entries, selectedKey, onSelect }: PoolListProps): ReactElement {
  const t = useMessages(messages);
  const group = useId();
  const live = useLivePools();
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const found = entries.filter(({ draft }) =>
    [poolLabel(draft), ...draft.servers.map(({ host, port }) => addressAsIn(wanted, { host, port: port ?? 0 }))].some(
      (name) => name.toLowerCase().includes(wanted),
    ),
  );
  return (
    <div className="card flex max-h-56 flex-col xl:sticky xl:top-16 xl:max-h-[calc(100vh-12rem)]">
      <SearchField label={t.search} value={search} onChange={setSearch} className="m-2" />
      <div
        role="radiogroup"
        aria-label={t.pools}
        className="overflow-y-auto px-2 pb-2 sm:max-xl:grid sm:max-xl:grid-cols-3"
      >
        {found.map((entry) => (
          <PoolChoice
            key={entry.key}
            entry={entry}
            group={group}
            isSelected={entry.key === selectedKey}
            isFailing={live?.failuresOf(entry.draft) !== undefined}
            onSelect={onSelect}
          />
        ))}
      </div>
      {found.length === 0 && <p className="px-4 pb-3 text-muted">{t.noneFound}</p>}
    </div>
  );
}
