import { useQuery } from "@tanstack/react-query";
import {
  describeHarms,
  describeTarget,
  isPrepaid,
  type OwnedPool,
  type SeatAdvice,
  type WaitTarget,
} from "@usher/advice";
import { addressOf, poolLabel } from "@usher/engine";
import { type ReactElement, type ReactNode, useState } from "react";
import { poolsQuery } from "../../../../api/policy.ts";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { Card } from "../../../../ui/card.tsx";
import { Select } from "../../../../ui/select.tsx";
import { useDebounced } from "../../../../ui/use-debounced.ts";
import { isPrice } from "../renewal/prices-dialog.tsx";
import { SearchState } from "../search-state.tsx";
import { TrustNote } from "../trust-note.tsx";
import { type Demand, useAdvice } from "../use-advice.ts";
import { messages } from "./messages.ts";
import { NoSeatCurve } from "./no-seat-curve.tsx";
import { PriceField } from "./price-field.tsx";
import { SeatlessUsers } from "./seatless-users.tsx";
import { WaitCurve } from "./wait-curve.tsx";
import { MeteredTradeOff, YearlyCost } from "./yearly-cost.tsx";

interface PoolCardProps {
  title: ReactNode;
  pool: Omit<OwnedPool, "today" | "expiries">;
  demand: Demand;
  target: WaitTarget;
  onTargetWait: (waitMs: number) => void;
}

const CURVE_POINTS = 12;

/** The prepaid server with the most seats says the most about a pool. */
function largestServer({ server, servers }: PoolCardProps["pool"]): string {
  return servers.toSorted((a, b) => b.today - a.today)[0]?.server ?? server;
}

export function PoolCard({ title, pool, demand, target, onTargetWait }: PoolCardProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const { vendor, feature } = pool;
  const label = poolLabel(pool);
  const inventory = useQuery(poolsQuery).data;
  const stored = inventory?.pools.find((each) => poolLabel(each) === label);
  const servers = stored?.servers ?? [];
  const [address, setAddress] = useState(largestServer(pool));
  const server = servers.find((each) => addressOf(each) === address);
  const [typed, setTyped] = useState<ReadonlyMap<string, number | null>>(new Map());
  const price = useDebounced(typed, 500).get(address);
  const pricePerSeatYear = price && isPrice(price) ? price : undefined;
  const question = { vendor, feature, server: address, target, pricePerSeatYear, points: CURVE_POINTS };
  const search = useAdvice("seats", demand, question);

  // The curve holds for any wait, so it stays while the exact count for a new one is sought.
  const [last, setLast] = useState<SeatAdvice>();
  if (search.answer && search.answer !== last) setLast(search.answer);
  const drawn = last?.server === address ? last : undefined;
  const [dragged, setDragged] = useState<{ from: number; to: number }>();
  const waitMs = dragged?.from === target.waitMs ? dragged.to : target.waitMs;
  const answer = waitMs === target.waitMs ? search.answer : undefined;
  if (dragged && dragged.from !== target.waitMs) setDragged(undefined);

  function headline({ today, curve, seats, needed, isUnmetDemandUnknown }: SeatAdvice): string {
    const pools = curve.map((point) => point.pool);
    const outcome = describeTarget({ ...target, waitMs }, pools, locale);
    if (answer?.seats === null) return answer.reason as string;
    if (answer && isUnmetDemandUnknown && answer.seats === today) return t.keepAll(today);
    if (answer) return t.withSeats(answer.seats, outcome, today);
    // The curve tells the jobs' need alone.
    if (seats !== needed || pools.some(({ outside }) => outside.requests > 0)) return t.letGo;
    const enough = curve.find((point) => point.waitMs !== null && point.waitMs <= waitMs);
    return enough ? t.withAboutSeats(enough.seats, outcome, today) : t.beyondCurve;
  }

  const others = servers.filter((each) => each !== server);
  const otherSeats = others.reduce((sum, { total = 0 }) => sum + total, 0);
  const serverSelect = others.length > 0 && (
    <Select
      label={t.server}
      hideLabel
      className="w-64 max-w-full"
      value={address}
      options={servers.map((each) => ({ value: addressOf(each) }))}
      onChange={setAddress}
    />
  );

  function renderAdvice(advice: SeatAdvice): ReactElement {
    const advised = answer?.seats ?? undefined;
    const totals = advice.curve[0]?.pool;
    const notes = [
      advice.seats !== null && advice.reason,
      describeHarms(answer?.harms ?? [], locale),
      others.length > 0 && t.besideOthers(address, otherSeats),
    ];
    return (
      <>
        <p role="status" className="text-base font-semibold wrap-anywhere">
          {headline(advice)}
        </p>
        <p className="-mt-2 wrap-anywhere text-muted empty:hidden">{notes.filter(Boolean).join(" ")}</p>
        <div className="grid gap-x-8 gap-y-4 lg:grid-cols-[minmax(0,1fr)_22rem]">
          <div className="flex min-w-0 flex-wrap gap-x-6 gap-y-4 *:min-w-0 *:flex-1 *:basis-80">
            {Boolean(totals?.jobs.asked) && (
              <WaitCurve
                advice={advice}
                advised={advised}
                target={{ ...target, waitMs }}
                onDrag={(to) => setDragged({ from: target.waitMs, to })}
                onDrop={onTargetWait}
              />
            )}
            {Boolean(totals?.requests) && <NoSeatCurve advice={advice} advised={advised} target={target} />}
          </div>
          <div className="flex min-w-0 flex-col gap-3">
            {server && !isPrepaid(server) && <p className="text-muted">{t.meteredHasNoPrice}</p>}
            {inventory && stored && server && isPrepaid(server) && (
              <PriceField
                inventory={inventory}
                pool={stored}
                server={server}
                typed={typed.get(address)}
                onType={(value) => setTyped(new Map(typed).set(address, value))}
              />
            )}
            {answer?.yearly && <YearlyCost yearly={answer.yearly} />}
            {answer && !answer.yearly && <MeteredTradeOff advice={answer} />}
          </div>
        </div>
        <SeatlessUsers advice={advice} />
      </>
    );
  }

  return (
    <Card title={title} actions={serverSelect}>
      {drawn && drawn.trust.level !== "tooLittle" && renderAdvice(drawn)}
      <SearchState search={search} label={t.sizing} />
      {drawn && <TrustNote trust={drawn.trust} />}
    </Card>
  );
}
