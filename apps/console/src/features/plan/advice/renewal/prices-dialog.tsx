import { useMutation } from "@tanstack/react-query";
import { isPrepaid } from "@usher/advice";
import { addressOf, LIMITS, ownSeats, type Pool, poolLabel, type Server } from "@usher/engine";
import type { Inventory } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { CancelButton } from "../../../../ui/cancel-button.tsx";
import { Dialog } from "../../../../ui/dialog.tsx";
import { ErrorState } from "../../../../ui/error-state.tsx";
import { NumberField } from "../../../../ui/number-field.tsx";
import { Paged } from "../../../../ui/paged.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import { type DraftEdit, draftEdits } from "../../../policy/draft/edits.ts";
import { saveEdits } from "../../../policy/draft/save-edits.ts";
import { EditActions } from "../../../policy/save-bar/edit-actions.tsx";
import { messages } from "./messages.ts";

/** By `priceKey`. Null is a blank field. */
type TypedPrices = ReadonlyMap<string, number | null>;

export function priceKey(pool: Pool, server: Server): string {
  return JSON.stringify([poolLabel(pool), addressOf(server)]);
}

export function isPrice(price: number | null | undefined): boolean {
  return price === null || price === undefined || (price >= 0 && price <= LIMITS.yearlyPrice);
}

function priceEdits({ pools, revision }: Inventory, typed: TypedPrices): DraftEdit[] {
  return pools.flatMap((pool) => {
    const servers = pool.servers.map((server) => {
      const price = typed.get(priceKey(pool, server));
      const isSame = price === undefined || price === (server.pricePerSeatYear ?? null);
      return isSame ? server : { ...server, pricePerSeatYear: price ?? undefined };
    });
    const isChanged = servers.some((server, at) => server !== pool.servers[at]);
    return isChanged ? draftEdits("pool", { document: pool, version: revision }, { ...pool, servers }) : [];
  });
}

interface PricesDialogProps {
  inventory: Inventory;
  /** Prices that have been tried, and are not saved yet. */
  tried?: TypedPrices;
  onClose: () => void;
}

export function PricesDialog({ inventory, tried = new Map(), onClose }: PricesDialogProps): ReactElement {
  const t = useMessages(messages);
  const { number } = useFormat();
  // The edits rest on the version that was on screen, whatever is saved meanwhile.
  const [seen] = useState(inventory);
  const [typed, setTyped] = useState(tried);
  const edits = [...typed.values()].every(isPrice) ? priceEdits(seen, typed) : [];
  const save = useMutation({
    mutationFn: () => saveEdits(edits, { onProposed: onClose }),
    onSuccess: (saved) => saved && onClose(),
  });
  const fields = seen.pools
    // A product's seats are paid for in the pool that it draws on.
    .filter(({ draws }) => !draws?.length)
    .flatMap((pool) => pool.servers.filter(isPrepaid).map((server) => ({ pool, server, key: priceKey(pool, server) })))
    .sort((a, b) => Number(tried.has(b.key)) - Number(tried.has(a.key)));

  function renderField({ pool, server, key }: (typeof fields)[number]): ReactElement {
    const price = typed.has(key) ? typed.get(key) : server.pricePerSeatYear;
    return (
      <NumberField
        key={key}
        label={`${poolLabel(pool)} · ${addressOf(server)}`}
        description={t.seatCount(ownSeats(server))}
        className="min-w-0 wrap-anywhere"
        min={0}
        value={price}
        error={isPrice(price) ? undefined : t.priceRange(number(LIMITS.yearlyPrice))}
        onChange={(value) => setTyped(new Map(typed).set(key, value))}
      />
    );
  }

  const footer = (
    <>
      <CancelButton onPress={onClose} />
      <EditActions
        edits={edits}
        title={t.prices}
        onProposed={onClose}
        save={{ label: t.save, isPending: save.isPending }}
      />
    </>
  );
  return (
    <Dialog
      title={t.prices}
      size="lg"
      footer={footer}
      onClose={onClose}
      onSubmit={() => edits.length > 0 && !save.isPending && save.mutate()}
    >
      <p className="text-muted">{t.pricesHelp}</p>
      <Paged items={fields}>
        {(shown) => <div className="grid items-end gap-3 sm:grid-cols-2">{shown.map(renderField)}</div>}
      </Paged>
      {save.isError && <ErrorState error={save.error} />}
    </Dialog>
  );
}
