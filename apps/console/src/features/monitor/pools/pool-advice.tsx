import { useQuery } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { isPrepaid } from "@usher/advice";
import { addressOf, ownSeats, type Pool, poolLabel, type Server } from "@usher/engine";
import { Lightbulb } from "lucide-react";
import type { ReactElement } from "react";
import { type WorkloadInfo, workloadsQuery } from "../../../api/simulation.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { useChangeSearch } from "../../../ui/search.ts";
import { messages as adviceMessages } from "../../plan/advice/messages.ts";
import { PoolCard } from "../../plan/advice/seats/pool-card.tsx";
import { useTarget } from "../../plan/advice/seats/target-fields.tsx";
import { LIVE_PERIODS, useWorkloadChoice } from "../../plan/advice/use-workload-choice.ts";
import { messages } from "./messages.ts";

/** It starts from the workload that the Advice page would, so that the two agree. */
function Sizing({ pool, workloads }: { pool: Pool; workloads: WorkloadInfo[] }): ReactElement {
  const t = useMessages(messages);
  const { noHistory, noHistoryHelp, madeUp, deleted, live } = useMessages(adviceMessages);
  const search = useSearch({ from: "/app/pools/$vendor/$feature" });
  const change = useChangeSearch<"pool">();
  const target = useTarget();
  const { id, isLive, query } = useWorkloadChoice(workloads);
  const period = LIVE_PERIODS.find((each) => each.id === id);
  const { vendor, feature } = pool;
  const server = addressOf(pool.servers[0] as Server);
  const servers = pool.servers.filter(isPrepaid).map((each) => ({ server: addressOf(each), today: ownSeats(each) }));
  const toAdvice = (
    <ButtonLink size="sm" to="/advice" search={{ ...search, pool: poolLabel(pool) }}>
      {t.toAdvice}
    </ButtonLink>
  );
  return (
    <QueryState query={query}>
      {(workload) =>
        workload === null ? (
          <EmptyState
            icon={Lightbulb}
            title={isLive ? noHistory : deleted}
            description={noHistoryHelp}
            className="card"
          >
            {toAdvice}
          </EmptyState>
        ) : (
          <>
            <PoolCard
              title={t.advice}
              pool={{ vendor, feature, server, servers }}
              demand={{ workloadId: workload.id, demand: 1 }}
              target={target}
              onTargetWait={(waitMs) => change({ waitMs: `${waitMs}` })}
            />
            <Callout tone={workload.source === "generated" ? "warning" : "neutral"} actions={toAdvice}>
              {t.adviceBasis(period ? live(period.weeks) : workload.name)} {workload.source === "generated" && madeUp}
            </Callout>
          </>
        )
      }
    </QueryState>
  );
}

export function PoolAdvice({ pool }: { pool: Pool }): ReactElement {
  return <QueryState query={useQuery(workloadsQuery)}>{(workloads) => <Sizing {...{ pool, workloads }} />}</QueryState>;
}
