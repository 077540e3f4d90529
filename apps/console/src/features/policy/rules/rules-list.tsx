import { useQuery } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { addressOf, type Pool, serverNamer } from "@usher/engine";
import { SearchX } from "lucide-react";
import { type ReactElement, useDeferredValue, useEffect, useMemo, useState } from "react";
import { useCan } from "../../../api/session.ts";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { useSavedFindings } from "../findings/use-saved-findings.ts";
import { activityQuery } from "./activity.ts";
import { LastStep } from "./first-steps.tsx";
import { ItemsTable } from "./items-table.tsx";
import {
  createDescriber,
  createSearchText,
  filterItems,
  itemKey,
  type ListFilter,
  type ListItem,
} from "./list-items.ts";
import { rememberFilter } from "./list-link.ts";
import { ListToolbar } from "./list-toolbar.tsx";
import { messages } from "./messages.ts";
import { SelectionBar } from "./selection-bar.tsx";
import { useItemActions } from "./use-item-actions.tsx";
import { useSelection } from "./use-selection.ts";

const STATUS_REFRESH_MS = 15_000;

/** A scheduled rule turns enabled, and then expired, while the page is open. */
function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), STATUS_REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  return now;
}

export function RulesList({ items, pools }: { items: ListItem[]; pools: Pool[] }): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const now = useNow();
  const navigate = useNavigate();
  const canEdit = useCan("editor");
  const { change, dialog } = useItemActions();
  const findings = useSavedFindings();
  const lastWeek = useQuery(activityQuery).data;
  const activity = lastWeek ?? undefined;
  const filter = useSearch({ from: "/app/" });
  const settledFilter = useDeferredValue(filter);
  useEffect(() => rememberFilter(filter), [filter]);

  const describe = useMemo(
    () => createDescriber(locale, serverNamer(pools.flatMap(({ servers }) => servers.map(addressOf)))),
    [locale, pools],
  );
  const searchText = useMemo(() => createSearchText(describe), [describe]);
  const found = useMemo(
    () => filterItems(items, settledFilter, { searchText, now, activity }),
    [items, settledFilter, searchText, now, activity],
  );
  // What was just saved is shown even if the search leaves it out.
  const shown = useMemo(() => {
    const isFound = new Set(found);
    return items.filter((item) => isFound.has(item) || itemKey(item) === settledFilter.show);
  }, [items, found, settledFilter.show]);
  const selection = useSelection(shown, found);

  function changeFilter(changed: ListFilter): void {
    void navigate({ to: "/", search: { ...filter, show: undefined, ...changed }, replace: true });
  }

  return (
    <>
      <ListToolbar filter={filter} hasTraffic={activity !== undefined} onChange={changeFilter}>
        {t.count(shown.length, items.length)}
      </ListToolbar>
      {shown.length > 0 ? (
        <ItemsTable
          items={shown}
          selection={selection}
          markedKey={filter.show}
          describe={describe}
          change={change}
          findings={findings}
          activity={activity}
          now={now}
        />
      ) : (
        <EmptyState icon={SearchX} title={t.noneMatch} className="card">
          <Button onPress={() => navigate({ to: "/", replace: true })}>{t.clearFilters}</Button>
        </EmptyState>
      )}
      {canEdit && lastWeek === null && items.some(({ meta }) => !meta.builtIn && !meta.sample) && <LastStep />}
      {canEdit && selection.items.length > 0 && (
        <SelectionBar items={selection.items} change={change} onClear={() => selection.setAll(false)} />
      )}
      {/* Room to scroll the row just saved clear of the notice that says so. */}
      {filter.show && <div className="h-48" />}
      {dialog}
    </>
  );
}
