import { addressOf, poolLabel, usedSeats } from "@usher/engine";
import type { PoolStats, ServerStats } from "@usher/server/live/reports/stats.ts";
import { Server } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { ButtonLink } from "../../ui/button-link.tsx";
import { Card } from "../../ui/card.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { SearchField } from "../../ui/search-field.tsx";
import { HolderList } from "./holder-list.tsx";
import { messages } from "./messages.ts";
import { ServerRow } from "./server-row.tsx";

const FIRST_POOLS = 5;
const MORE_POOLS = 25;

function needsAttention(server: ServerStats): boolean {
  return !server.healthy || server.shortfall > 0 || (server.drainedBy !== undefined && usedSeats(server) > 0);
}

/** Those that need attention come first, so that a long list cannot hide them. */
function poolsToShow(pools: PoolStats[], search: string): PoolStats[] {
  const isNamed = (name: string): boolean => name.toLowerCase().includes(search.trim().toLowerCase());
  const rank = ({ servers }: PoolStats): number => (servers.some(needsAttention) ? 0 : 1);
  return pools
    .filter((pool) => isNamed(poolLabel(pool)) || pool.servers.map(addressOf).some(isNamed))
    .sort((a, b) => rank(a) - rank(b));
}

export function PoolsCard({ pools }: { pools: PoolStats[] }): ReactElement {
  const t = useMessages(messages);
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(FIRST_POOLS);
  const [opened, setOpened] = useState<{ pool: string; server: string }>();
  const found = poolsToShow(pools, search);

  if (pools.length === 0) {
    return (
      <Card flush>
        <EmptyState icon={Server} title={t.noPools} description={t.noPoolsHint}>
          <ButtonLink to="/servers">{t.toServers}</ButtonLink>
        </EmptyState>
      </Card>
    );
  }
  return (
    <Card
      flush
      title={t.pools}
      actions={<SearchField label={t.findPool} value={search} onChange={setSearch} className="w-64" />}
    >
      {found.length === 0 ? (
        <EmptyState title={t.noPoolFound} />
      ) : (
        <table className="data-table">
          <thead>
            <tr>
              <th>{t.server}</th>
              <th className="w-1/5">{t.seats}</th>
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
          {found.slice(0, limit).map((pool) => (
            <tbody key={poolLabel(pool)}>
              <tr className="bg-sunken">
                <th scope="rowgroup" colSpan={8} className="py-1.5 font-semibold wrap-anywhere">
                  {poolLabel(pool)}
                </th>
              </tr>
              {pool.servers.map((server) => (
                <ServerRow key={server.id} pool={poolLabel(pool)} server={server} onShowHolders={setOpened} />
              ))}
            </tbody>
          ))}
        </table>
      )}
      {found.length > limit && (
        <div className="border-t p-2 text-center">
          <Button variant="ghost" size="sm" onPress={() => setLimit(limit + MORE_POOLS)}>
            {t.showMore(limit, found.length)}
          </Button>
        </div>
      )}
      {opened && (
        <Dialog size="xl" title={t.holdersOf(opened.pool, opened.server)} onClose={() => setOpened(undefined)}>
          <div className="card relative overflow-x-auto">
            <HolderList {...opened} search="" />
          </div>
        </Dialog>
      )}
    </Card>
  );
}
