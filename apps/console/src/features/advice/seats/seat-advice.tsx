import { DEFAULT_TARGET, type PoolRank } from "@usher/advice";
import { poolLabel } from "@usher/engine";
import { type ReactElement, useRef, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../i18n/use-format.ts";
import { Callout } from "../../../ui/callout.tsx";
import { Select } from "../../../ui/select.tsx";
import { SearchState } from "../search-state.tsx";
import { type Demand, useAdvice } from "../use-advice.ts";
import { usePageSearch } from "../use-page-search.ts";
import { messages } from "./messages.ts";
import { PoolCard } from "./pool-card.tsx";
import { RankingCard } from "./ranking-card.tsx";
import { WAIT_STOPS } from "./wait-scale.ts";

const PERCENTILES = [50, 80, 90, 95, 99, 100];

export function SeatAdvice({ demand }: { demand: Demand }): ReactElement {
  const t = useMessages(messages);
  const { duration, percent } = useFormat();
  const [search, change] = usePageSearch();
  const target = {
    percentile: PERCENTILES.find((each) => `${each}` === search.percentile) ?? DEFAULT_TARGET.percentile,
    waitMs: WAIT_STOPS.find((each) => `${each}` === search.waitMs) ?? DEFAULT_TARGET.waitMs,
  };
  const ranking = useAdvice("pools", demand, { target });

  // The pool in view stays while a new target ranks them all again.
  const [kept, keep] = useState<{ workloadId: string; pool: PoolRank }>();
  const inView = kept?.workloadId === demand.workloadId ? kept.pool : undefined;
  const wanted = search.pool ?? (inView && poolLabel(inView));
  const ranked = ranking.answer?.pools;
  const pool = ranked ? (ranked.find((each) => poolLabel(each) === wanted) ?? ranked[0]) : inView;
  if (pool && pool !== inView) keep({ workloadId: demand.workloadId, pool });

  const top = useRef<HTMLFieldSetElement>(null);
  function select(label: string): void {
    change({ pool: label });
    top.current?.scrollIntoView({ block: "nearest" });
  }

  return (
    <>
      <fieldset ref={top} aria-label={t.target} className="flex flex-wrap items-center gap-2 font-medium">
        {t.targetWords[0]}
        <Select
          label={t.targetShare}
          hideLabel
          className="w-22"
          value={`${target.percentile}`}
          options={PERCENTILES.map((each) => ({ value: `${each}`, label: percent(each) }))}
          onChange={(percentile) => change({ percentile })}
        />
        {t.targetWords[1]}
        <Select
          label={t.targetWait}
          hideLabel
          className="w-28"
          value={`${target.waitMs}`}
          options={WAIT_STOPS.map((each) => ({ value: `${each}`, label: duration(each) }))}
          onChange={(waitMs) => change({ waitMs })}
        />
        {t.targetWords[2]}
      </fieldset>
      {pool && (
        <PoolCard
          key={JSON.stringify([poolLabel(pool), demand, target.percentile])}
          pool={pool}
          demand={demand}
          target={target}
          onTargetWait={(waitMs) => change({ waitMs: `${waitMs}` })}
        />
      )}
      {ranked?.length === 0 && <Callout tone="warning">{t.noPools}</Callout>}
      <SearchState search={ranking} label={t.ranking} />
      {ranking.answer && ranking.answer.pools.length + ranking.answer.unasked.length > 0 && (
        <RankingCard
          ranking={ranking.answer}
          percentile={target.percentile}
          selected={pool && poolLabel(pool)}
          onSelect={select}
        />
      )}
    </>
  );
}
