import { useMutation, useQuery } from "@tanstack/react-query";
import { addressOf, LIMITS, type PoolName, poolLabel } from "@usher/engine";
import { mergeInventory, parseServerAddress, type ReportedInventory } from "@usher/importers";
import { type KeyboardEvent, type ReactElement, useState } from "react";
import { poolsQuery } from "../../../../api/policy.ts";
import { useCan } from "../../../../api/session.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import { Button } from "../../../../ui/button.tsx";
import { Callout } from "../../../../ui/callout.tsx";
import { ComboBox } from "../../../../ui/combo-box.tsx";
import { Disclosure } from "../../../../ui/disclosure.tsx";
import { ErrorState } from "../../../../ui/error-state.tsx";
import { NumberField } from "../../../../ui/number-field.tsx";
import { Paged } from "../../../../ui/paged.tsx";
import { toast } from "../../../../ui/toast.tsx";
import { poolEdits, type SeenPools } from "../../../policy/draft/pool-edits.ts";
import { saveEdits } from "../../../policy/draft/save-edits.ts";
import { messages } from "./messages.ts";

interface AddPoolsProps {
  /** Those that a history names, with the most seats that it shows in use at once. */
  pools: readonly (PoolName & { peak?: number })[];
  /** Their servers and seats, where the history tells. */
  reported?: ReportedInventory["pools"];
}

const MOST_NAMED = 12;
const isSeatCount = (seats: number): boolean => Number.isInteger(seats) && seats >= 1 && seats <= LIMITS.seats;

/** Offers to add the pools that the inventory lacks. A log does not say how many seats are owned, so that is asked. */
export function AddPools({ pools, reported = [] }: AddPoolsProps): ReactElement | null {
  const t = useMessages(messages);
  const canSave = useCan("editor");
  const inventory = useQuery(poolsQuery).data;
  const [address, setAddress] = useState("");
  const [forAll, setForAll] = useState<number | null>(null);
  const [each, setEach] = useState<ReadonlyMap<string, number | null>>(new Map());

  const known = new Set(inventory?.pools.map(poolLabel));
  const told = reported.flatMap(({ vendor, ...pool }) => (vendor === null ? [] : { ...pool, vendor }));
  const fromReports = told.filter((pool) => !known.has(poolLabel(pool)));
  for (const pool of told) known.add(poolLabel(pool));
  const asked = pools.filter((pool) => !known.has(poolLabel(pool)));
  const server = parseServerAddress(address.trim());
  const typed = asked.flatMap(({ vendor, feature }) => {
    const total = each.get(poolLabel({ vendor, feature })) ?? forAll;
    return server && total !== null
      ? { vendor, feature, servers: [{ host: server.host, port: server.port, total, consumed: 0, healthy: true }] }
      : [];
  });
  const added = [...fromReports, ...typed];

  const add = useMutation({
    async mutationFn(seen: SeenPools): Promise<void> {
      // The seats in use at the last report are not those in use now.
      const idle = added.map((pool) => ({ ...pool, servers: pool.servers.map((one) => ({ ...one, consumed: 0 })) }));
      const edits = poolEdits(seen, mergeInventory(seen.pools, { pools: idle, servers: [] }).pools);
      if (await saveEdits(edits, { action: "import" })) toast(t.poolsAdded(edits.length));
    },
  });

  const names = [...fromReports, ...asked].map(poolLabel);
  if (!inventory || names.length === 0) return null;
  const errorOf = (seats: number | null = null): string | undefined =>
    seats === null || isSeatCount(seats) ? undefined : t.badSeats;
  const isReady = added.length > 0 && typed.every(({ servers }) => servers.every(({ total }) => isSeatCount(total)));
  const submit = (): void => add.mutate(inventory);

  /** Enter in a field would otherwise submit the form around this, and leave the pools out. */
  function takeEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (isReady && !add.isPending) submit();
  }

  return (
    <Callout tone="warning" title={t.unknownPools(names.length)}>
      <fieldset className="flex min-w-0 flex-col gap-3" onKeyDown={takeEnter}>
        <p className="wrap-anywhere">
          {names.slice(0, MOST_NAMED).join(", ")}
          {names.length > MOST_NAMED && ", …"}
        </p>
        {canSave && asked.length > 0 && (
          <>
            <div className="grid items-start gap-3 sm:grid-cols-2">
              <ComboBox
                label={t.licenceServer}
                placeholder="27000@lic01.example.com"
                suggestions={[...new Set(inventory.pools.flatMap(({ servers }) => servers.map(addressOf)))]}
                description={t.addressHelp}
                error={address.trim() !== "" && forAll !== null && !server ? t.addressHelp : undefined}
                value={address}
                onChange={setAddress}
              />
              <NumberField
                label={t.seatsOfEach}
                description={t.seatsHelp}
                error={errorOf(forAll)}
                min={1}
                value={forAll}
                onChange={setForAll}
              />
            </div>
            <Disclosure title={t.seatsOneByOne}>
              <Paged items={asked} first={MOST_NAMED}>
                {(shown) => (
                  <div className="grid items-start gap-3 wrap-anywhere sm:grid-cols-2">
                    {shown.map((pool) => (
                      <NumberField
                        key={poolLabel(pool)}
                        label={poolLabel(pool)}
                        description={pool.peak === undefined ? undefined : t.peakSeen(pool.peak)}
                        placeholder={forAll ? String(forAll) : undefined}
                        error={errorOf(each.get(poolLabel(pool)))}
                        min={1}
                        value={each.get(poolLabel(pool))}
                        onChange={(seats) => setEach(new Map(each).set(poolLabel(pool), seats))}
                      />
                    ))}
                  </div>
                )}
              </Paged>
            </Disclosure>
          </>
        )}
        {canSave && (
          <Button className="self-start" isDisabled={!isReady} isPending={add.isPending} onPress={submit}>
            {t.addPools}
          </Button>
        )}
        {add.isError && <ErrorState error={add.error} />}
      </fieldset>
    </Callout>
  );
}
