import { useQuery } from "@tanstack/react-query";
import type { BudgetForecast } from "@usher/server/contract";
import type { ReactElement, ReactNode } from "react";
import { json } from "../../../api/client.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Card } from "../../../ui/card.tsx";
import { DataTable } from "../../../ui/data-table.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { ItemLinks } from "../../../ui/item-links.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { api } from "./api.ts";
import { messages } from "./messages.ts";

const REFRESH_MS = 15_000;
const FIRST_ROWS = 5;
const BAR_COLOURS = { spent: "bg-danger", runningOut: "bg-warning", within: "bg-series-1" };

function BudgetRow({ ruleId, fact, amount, name, pool, spent, state, runsOutAt }: BudgetForecast): ReactElement {
  const t = useMessages(messages);
  const { number, dateTime } = useFormat();
  return (
    <tr>
      <td className="min-w-32 wrap-anywhere">
        <p className="font-medium">{name === null ? t.nobody : name || t.noProject}</p>
        <p className="text-xs text-muted">{[t.kinds[fact], pool].filter(Boolean).join(" · ")}</p>
      </td>
      <td>
        <ItemLinks items={[{ kind: "rule", id: ruleId }]} />
      </td>
      <td className="w-1/3 min-w-32">
        <p className="tabular-nums">{t.spentOf(number(spent, 1), number(amount))}</p>
        <div aria-hidden className="mt-1 h-1.5 overflow-hidden rounded-xs bg-line">
          <div
            className={`h-full ${BAR_COLOURS[state]}`}
            style={{ width: `${state === "spent" ? 100 : (spent * 100) / amount}%` }}
          />
        </div>
      </td>
      <td>
        {state === "spent" && <Badge tone="danger">{t.spent}</Badge>}
        {runsOutAt !== null && <Badge tone="warning">{t.runsOut(dateTime(runsOutAt))}</Badge>}
        {state === "within" && <span className="text-muted">{t.within}</span>}
      </td>
    </tr>
  );
}

/** Nothing while no rule sets a budget. */
export function BudgetsCard({ showsAll = false }: { showsAll?: boolean }): ReactNode {
  const t = useMessages(messages);
  const { date } = useFormat();
  const { data, error, refetch } = useQuery({
    queryKey: ["policy", "budgets"],
    queryFn: () => json(api.budgets.$get({ query: {} })),
    refetchInterval: REFRESH_MS,
  });
  if (!data?.count) return null;
  const { renewsAt, budgets, count } = data;
  const cut = count > budgets.length ? t.firstOf(budgets.length, count) : "";
  return (
    <Card title={t.title} description={`${t.description(date(renewsAt))} ${cut}`} flush>
      {error && <ErrorState title={t.failed} error={error} onRetry={refetch} />}
      <DataTable
        label={t.title}
        headings={t.columns}
        rows={budgets}
        first={showsAll ? undefined : FIRST_ROWS}
        isStacked
      >
        {(budget, index) => <BudgetRow key={index} {...budget} />}
      </DataTable>
    </Card>
  );
}
