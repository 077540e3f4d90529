import { useSearch } from "@tanstack/react-router";
import type { PoolRenewal } from "@usher/advice";
import { poolLabel } from "@usher/engine";
import { type ReactElement, useRef, useState } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { PoolLink } from "../../../../ui/pool-link.tsx";
import { useChangeSearch } from "../../../../ui/search.ts";
import { AddPools } from "../../../setup/imports/history/add-pools.tsx";
import { messages as renewalMessages } from "../renewal/messages.ts";
import { RenewalCard } from "../renewal/renewal-card.tsx";
import { SearchState } from "../search-state.tsx";
import { type Demand, useAdvice } from "../use-advice.ts";
import { PoolCard } from "./pool-card.tsx";
import { TargetFields, useTarget } from "./target-fields.tsx";

export function SeatAdvice({ demand }: { demand: Demand }): ReactElement {
  const t = useMessages(renewalMessages);
  const search = useSearch({ from: "/app/advice" });
  const change = useChangeSearch<"advice">();
  const target = useTarget();
  const renewalTask = useAdvice("pools", demand, { target });
  const renewal = renewalTask.answer;

  // The pool in view stays while a new target sizes them all again.
  const [kept, keep] = useState<{ workloadId: string; pool: PoolRenewal }>();
  const inView = kept?.workloadId === demand.workloadId ? kept.pool : undefined;
  const wanted = search.pool ?? (inView && poolLabel(inView));
  const pool = renewal ? (renewal.pools.find((each) => poolLabel(each) === wanted) ?? renewal.pools[0]) : inView;
  if (pool && pool !== inView) keep({ workloadId: demand.workloadId, pool });

  const detail = useRef<HTMLDivElement>(null);
  function select(label: string): void {
    change({ pool: label });
    detail.current?.scrollIntoView({ block: "start" });
  }

  // The table's place keeps its height meanwhile, so that the curve does not jump from under the pointer.
  const tableBox = useRef<HTMLDivElement>(null);
  const minHeight = renewal || !inView ? undefined : tableBox.current?.offsetHeight;

  return (
    <>
      <TargetFields />
      <div ref={tableBox} style={{ minHeight }} className="flex flex-col gap-4">
        <SearchState search={renewalTask} label={t.sizingAll} />
        {renewal && (
          <div className="empty:hidden print:hidden">
            <AddPools pools={renewal.unknownPools} />
          </div>
        )}
        {renewal && renewal.pools.length + renewal.unasked.length > 0 && (
          <RenewalCard renewal={renewal} target={target} selected={pool && poolLabel(pool)} onSelect={select} />
        )}
      </div>
      {pool && (
        <div ref={detail} className="min-h-96 scroll-mt-16 print:hidden">
          <PoolCard
            key={JSON.stringify([poolLabel(pool), demand, target.percentile, target.desktopPercentile])}
            title={<PoolLink pool={pool} />}
            pool={pool}
            demand={demand}
            target={target}
            onTargetWait={(waitMs) => change({ waitMs: `${waitMs}` })}
          />
        </div>
      )}
    </>
  );
}
