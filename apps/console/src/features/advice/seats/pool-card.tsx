import { useQuery } from "@tanstack/react-query";
import type { PoolRank, SeatAdvice, WaitTarget } from "@usher/advice";
import { addressOf, poolLabel } from "@usher/engine";
import { type ReactElement, useState } from "react";
import { poolsQuery } from "../../../api/policy.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../i18n/use-format.ts";
import { Card } from "../../../ui/card.tsx";
import { NumberField } from "../../../ui/number-field.tsx";
import { Select } from "../../../ui/select.tsx";
import { useDebounced } from "../../../ui/use-debounced.ts";
import { SearchState } from "../search-state.tsx";
import { TrustNote } from "../trust-note.tsx";
import { type Demand, useAdvice } from "../use-advice.ts";
import { messages } from "./messages.ts";
import { SeatCurve } from "./seat-curve.tsx";
import { useSeatPrices } from "./seat-prices.ts";
import { MeteredTradeOff, YearlyCost } from "./yearly-cost.tsx";

interface PoolCardProps {
  pool: Pick<PoolRank, "vendor" | "feature" | "server">;
  demand: Demand;
  target: WaitTarget;
  onTargetWait: (waitMs: number) => void;
}

const CURVE_POINTS = 12;

export function PoolCard({ pool, demand, target, onTargetWait }: PoolCardProps): ReactElement {
  const t = useMessages(messages);
  const { duration } = useFormat();
  const { vendor, feature } = pool;
  const label = poolLabel(pool);
  const servers = useQuery(poolsQuery).data?.pools.find((each) => poolLabel(each) === label)?.servers ?? [];
  const [server, setServer] = useState(pool.server);
  const price = useSeatPrices((prices) => prices[label]);
  const pricePerSeatYear = useDebounced(price && price > 0 ? price : undefined, 500);
  const search = useAdvice("seats", demand, {
    vendor,
    feature,
    server,
    target,
    pricePerSeatYear,
    points: CURVE_POINTS,
  });

  // The curve holds for any wait, so it stays while the exact count for a new one is sought.
  const [last, setLast] = useState<SeatAdvice>();
  if (search.answer && search.answer !== last) setLast(search.answer);
  const drawn = last?.server === server ? last : undefined;
  const [dragged, setDragged] = useState<{ from: number; to: number }>();
  const waitMs = dragged?.from === target.waitMs ? dragged.to : target.waitMs;
  const answer = waitMs === target.waitMs ? search.answer : undefined;
  if (dragged && dragged.from !== target.waitMs) setDragged(undefined);

  function headline({ today, curve }: SeatAdvice): string {
    const outcome = t.outcome(target.percentile, waitMs === 0 ? undefined : duration(waitMs));
    if (answer) return answer.seats === null ? (answer.reason as string) : t.withSeats(answer.seats, outcome, today);
    const enough = curve.find((point) => point.waitMs !== null && point.waitMs <= waitMs);
    return enough ? t.withAboutSeats(enough.seats, outcome, today) : t.beyondCurve;
  }

  const others = servers.filter((each) => addressOf(each) !== server);
  const serverSelect = others.length > 0 && (
    <Select
      label={t.server}
      hideLabel
      className="w-64 max-w-full"
      value={server}
      options={servers.map((each) => ({ value: addressOf(each) }))}
      onChange={setServer}
    />
  );

  return (
    <Card title={label} actions={serverSelect}>
      {drawn && drawn.trust.level !== "tooLittle" && (
        <>
          <p role="status" className="text-base font-semibold">
            {headline(drawn)}
          </p>
          {others.length > 0 && (
            <p className="-mt-2 text-muted">
              {t.besideOthers(
                server,
                others.reduce((sum, { total }) => sum + total, 0),
              )}
            </p>
          )}
          <div className="grid gap-x-8 gap-y-4 lg:grid-cols-[minmax(0,1fr)_22rem]">
            <SeatCurve
              curve={drawn.curve}
              today={drawn.today}
              needed={answer?.seats ?? undefined}
              target={{ ...target, waitMs }}
              onDrag={(to) => setDragged({ from: target.waitMs, to })}
              onDrop={onTargetWait}
            />
            <div className="flex flex-col gap-3">
              <NumberField
                label={t.price}
                description={t.priceHelp}
                min={0}
                value={price}
                error={typeof price === "number" && price <= 0 ? t.priceAboveZero : undefined}
                onChange={(value) => useSeatPrices.setState({ [label]: value })}
              />
              {answer?.yearly && <YearlyCost yearly={answer.yearly} />}
              {answer && !answer.yearly && <MeteredTradeOff advice={answer} />}
            </div>
          </div>
        </>
      )}
      <SearchState search={search} label={t.sizing} />
      {drawn && <TrustNote trust={drawn.trust} />}
    </Card>
  );
}
