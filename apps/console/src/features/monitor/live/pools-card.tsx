import { poolLabel } from "@usher/engine";
import type { PoolPage, PoolStats } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Card } from "../../../ui/card.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { PoolLink } from "../../../ui/pool-link.tsx";
import { SearchField } from "../../../ui/search-field.tsx";
import { SegmentedControl } from "../../../ui/segmented-control.tsx";
import { HolderList } from "./holder-list.tsx";
import { messages } from "./messages.ts";
import { ServerRow } from "./server-row.tsx";
import { ShowMore } from "./show-more.tsx";

interface HoldersDialogProps {
  pool: string;
  server: string;
  /** Whoever is emptying a machine needs all its pools. */
  isKeptOff: boolean;
  onClose: () => void;
}

function HoldersDialog({ pool, server, isKeptOff, onClose }: HoldersDialogProps): ReactElement {
  const t = useMessages(messages);
  const [scope, setScope] = useState<"pool" | "all">(isKeptOff ? "all" : "pool");
  return (
    <Dialog size="xl" title={t.holdersOn(server)} onClose={onClose}>
      <div className="flex flex-wrap items-center gap-2">
        <SegmentedControl
          label={t.pools}
          value={scope}
          onChange={setScope}
          options={[
            { value: "pool", label: t.thisPool },
            { value: "all", label: t.allPools },
          ]}
        />
        {scope === "pool" && <span className="min-w-0 text-muted wrap-anywhere">{pool}</span>}
      </div>
      <div className="card relative overflow-x-auto">
        <HolderList server={server} pool={scope === "pool" ? pool : undefined} />
      </div>
    </Dialog>
  );
}

interface PoolsCardProps {
  page: PoolPage;
  search: string;
  onSearch: (text: string) => void;
  onLimit: (limit: number) => void;
}

function PoolHeading({ pool }: { pool: PoolStats }): ReactElement {
  const t = useMessages(messages);
  return (
    <tr className="bg-sunken">
      <th scope="rowgroup" colSpan={8} className="md:py-1.5">
        <div className="flex flex-wrap items-center gap-x-2">
          <span className="font-semibold">
            <PoolLink pool={pool} />
          </span>
          {pool.draws?.map(({ feature, seats }) => (
            <span key={feature} className="text-xs font-normal text-muted wrap-anywhere">
              {t.draws(seats, feature)}
            </span>
          ))}
          {pool.waiting > 0 && <span className="text-xs font-normal">{t.waitingCount(pool.waiting)}</span>}
        </div>
      </th>
    </tr>
  );
}

export function PoolsTable({ pools, isNamed }: { pools: PoolStats[]; isNamed: boolean }): ReactElement {
  const t = useMessages(messages);
  const [opened, setOpened] = useState<{ pool: string; server: string; isKeptOff: boolean }>();
  return (
    <>
      <table className="data-table data-table-stacked">
        <thead>
          <tr>
            <th>{t.server}</th>
            <th className="w-1/5 max-md:hidden">{t.seats}</th>
            {[t.inUse, t.admitted, t.free, t.total].map((heading) => (
              <th key={heading} className="w-0 text-right">
                {heading}
              </th>
            ))}
            <th className="w-1/3">{t.status}</th>
            <th className="w-0">
              <span className="sr-only">{t.holders}</span>
            </th>
          </tr>
        </thead>
        {pools.map((pool) => (
          <tbody key={poolLabel(pool)}>
            {isNamed && <PoolHeading pool={pool} />}
            {pool.servers.map((server) => (
              <ServerRow key={server.id} pool={poolLabel(pool)} server={server} onShowHolders={setOpened} />
            ))}
          </tbody>
        ))}
      </table>
      {opened && <HoldersDialog {...opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

export function PoolsCard({ page, search, onSearch, onLimit }: PoolsCardProps): ReactElement {
  const t = useMessages(messages);
  const { pools, total, summary } = page;
  return (
    <Card
      flush
      title={t.pools}
      description={t.summary(summary.inUse, summary.seats, summary.needAttention)}
      actions={<SearchField label={t.findPool} value={search} onChange={onSearch} className="w-64" />}
    >
      {total === 0 ? <EmptyState title={t.noPoolFound} /> : <PoolsTable pools={pools} isNamed />}
      <ShowMore shown={pools.length} total={total} onLimit={onLimit} />
    </Card>
  );
}
