import { useQuery } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import type { UsageFilter } from "@usher/advice";
import { Printer, X } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { useSession } from "../../../api/session.ts";
import { workloadsQuery } from "../../../api/simulation.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Page } from "../../../ui/page.tsx";
import { type SearchOf, useChangeSearch } from "../../../ui/search.ts";
import { Select } from "../../../ui/select.tsx";
import { usePrinting } from "../../../ui/use-printing.ts";
import { plainSettings } from "../../plan/simulator/last-workload.ts";
import { RunState } from "../../plan/simulator/run-state.tsx";
import { useRun } from "../../plan/simulator/use-run.ts";
import { BudgetsCard } from "../budgets/budgets-card.tsx";
import { messages } from "./messages.ts";
import { type Period, PeriodFields, presetPeriod } from "./period-fields.tsx";
import { type UsageQuery, UsageReport } from "./usage-report.tsx";

const FILTERS: (keyof UsageFilter)[] = ["project", "user", "group", "pool", "server"];
/** No workload's id has a blank. */
const [LIVE, LINKED_RUN] = ["live traffic", "linked run"];

function Replayed({
  workloadId,
  children,
}: {
  workloadId: string;
  children: (run: string) => ReactNode;
}): ReactElement {
  return <RunState control={useRun(plainSettings(workloadId))}>{({ id }) => children(id)}</RunState>;
}

export function UsagePage(): ReactElement {
  const t = useMessages(messages);
  const search = useSearch({ from: "/app/usage" });
  const replace = useChangeSearch<"usage">();
  const change = (fields: SearchOf<"usage">): void => replace(fields, { push: true });
  const { run, workload, side = "saved" } = search;
  const workloads = useQuery(workloadsQuery).data ?? [];
  const isPrinting = usePrinting();
  const { timeZone } = useSession();
  const filter: UsageFilter = Object.fromEntries(FILTERS.map((name) => [name, search[name]]));
  const source = run === undefined ? (workload ?? LIVE) : LINKED_RUN;
  const usual: Period = source === LIVE ? presetPeriod("days30", timeZone) : {};
  const period = { from: search.from ?? usual.from, to: search.to ?? usual.to };
  const sources = [
    { value: LIVE, label: t.live },
    ...(run === undefined ? [] : [{ value: LINKED_RUN, label: t.linkedRun[side] }]),
    ...workloads.map(({ id, name }) => ({ value: id, label: t.replayed(name) })),
  ];

  function chooseSource(value: string): void {
    if (value !== LINKED_RUN) change({ run: undefined, side: undefined, workload: value === LIVE ? undefined : value });
  }

  const report = (query: UsageQuery): ReactElement => (
    <UsageReport query={{ ...query, ...period, ...filter }} onNarrow={change} />
  );
  const print = (
    <Button icon={Printer} className="print:hidden" onPress={() => window.print()}>
      {t.print}
    </Button>
  );
  return (
    <Page title={t.title} description={t.description} actions={print}>
      <div className="card flex flex-wrap items-end gap-3 p-4 print:hidden">
        <Select label={t.source} className="w-72 max-w-full" value={source} options={sources} onChange={chooseSource} />
        <PeriodFields period={period} isReplay={source !== LIVE} onChange={replace} />
      </div>
      <p className="hidden font-medium print:block">{sources.find(({ value }) => value === source)?.label}</p>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {FILTERS.filter((name) => filter[name] !== undefined).map((name) => (
          <Button key={name} size="sm" className="max-w-full" onPress={() => change({ [name]: undefined })}>
            <span className="truncate">
              {t.groupings[name]}: {filter[name] || t.unnamed[name]}
            </span>
            <X aria-label={t.removeFilter} className="print:hidden" />
          </Button>
        ))}
      </div>
      {source === LIVE && <BudgetsCard showsAll={isPrinting} />}
      {source === LIVE && report({})}
      {source === LINKED_RUN && report({ run, side })}
      {source === workload && source !== LIVE && (
        <Replayed workloadId={workload}>{(id) => report({ run: id })}</Replayed>
      )}
    </Page>
  );
}
