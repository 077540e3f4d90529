import { useMutation } from "@tanstack/react-query";
import { addressOf, type Pool, poolLabel, type Server } from "@usher/engine";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { CancelButton } from "../../../ui/cancel-button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { NumberField } from "../../../ui/number-field.tsx";
import { Paged } from "../../../ui/paged.tsx";
import { SearchField } from "../../../ui/search-field.tsx";
import { poolEdits, type SeenPools } from "../../policy/draft/pool-edits.ts";
import { saveEdits } from "../../policy/draft/save-edits.ts";
import { messages } from "./messages.ts";

const FIRST_SHOWN = 12;
const isBad = (price: number | null | undefined): boolean => !((price ?? 0) >= 0);

export function PricesDialog({ inventory, onClose }: { inventory: SeenPools; onClose: () => void }): ReactElement {
  const t = useMessages(messages);
  const [seen] = useState(inventory);
  const [search, setSearch] = useState("");
  const [prices, setPrices] = useState<ReadonlyMap<Server, number | null>>(new Map());
  const rows = seen.pools.flatMap((pool) =>
    pool.servers.map((server) => ({ server, label: t.price(poolLabel(pool), addressOf(server)) })),
  );
  const price = (server: Server): number | null =>
    prices.has(server) ? (prices.get(server) ?? null) : server.costPerSeatHour || null;
  const priced = (pool: Pool): Pool => ({
    ...pool,
    servers: pool.servers.map((server) => ({ ...server, costPerSeatHour: price(server) ?? 0 })),
  });
  const save = useMutation({
    async mutationFn(): Promise<void> {
      const edits = poolEdits(seen, seen.pools.map(priced));
      if (edits.length === 0 || (await saveEdits(edits, { onProposed: onClose }))) onClose();
    },
  });
  const isValid = ![...prices.values()].some(isBad);

  return (
    <Dialog
      title={t.setPrices}
      size="lg"
      onClose={onClose}
      onSubmit={() => isValid && !save.isPending && save.mutate()}
      footer={
        <>
          <CancelButton onPress={onClose} />
          <Button type="submit" variant="primary" isDisabled={!isValid} isPending={save.isPending}>
            {t.save}
          </Button>
        </>
      }
    >
      <p className="text-muted">{t.priceUnit}</p>
      {save.isError && <ErrorState error={save.error} />}
      {rows.length > FIRST_SHOWN && <SearchField label={t.findPool} value={search} onChange={setSearch} />}
      <Paged
        items={rows.filter(({ label }) => label.toLowerCase().includes(search.trim().toLowerCase()))}
        first={FIRST_SHOWN}
      >
        {(shown) => (
          <div className="grid items-start gap-3 sm:grid-cols-2">
            {shown.map(({ server, label }) => (
              <NumberField
                key={label}
                label={label}
                placeholder="0"
                min={0}
                error={isBad(price(server)) ? t.badPrice : undefined}
                value={price(server)}
                onChange={(typed) => setPrices(new Map(prices).set(server, typed))}
              />
            ))}
          </div>
        )}
      </Paged>
    </Dialog>
  );
}
