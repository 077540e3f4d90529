import { LIMITS, type Pool, type Server } from "@usher/engine";
import type { Inventory } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { useCan } from "../../../../api/session.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import { Button } from "../../../../ui/button.tsx";
import { NumberField } from "../../../../ui/number-field.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import { messages as renewalMessages } from "../renewal/messages.ts";
import { isPrice, PricesDialog, priceKey } from "../renewal/prices-dialog.tsx";
import { messages } from "./messages.ts";

interface PriceFieldProps {
  inventory: Inventory;
  pool: Pool;
  server: Server;
  /** Undefined until something is typed. */
  typed: number | null | undefined;
  onType: (price: number | null) => void;
}

/** Anyone may try another price, and an editor may save it. */
export function PriceField({ inventory, pool, server, typed, onType }: PriceFieldProps): ReactElement {
  const t = useMessages(messages);
  const { priceRange } = useMessages(renewalMessages);
  const { number } = useFormat();
  const canEdit = useCan("editor");
  const [isSaving, setSaving] = useState(false);
  const isUnsaved = typed !== undefined && typed !== (server.pricePerSeatYear ?? null) && isPrice(typed);
  return (
    <>
      <NumberField
        label={t.price}
        description={isUnsaved ? t.priceUnsaved : t.priceHelp}
        min={0}
        value={typed === undefined ? server.pricePerSeatYear : typed}
        error={isPrice(typed) ? undefined : priceRange(number(LIMITS.yearlyPrice))}
        onChange={onType}
      />
      {isUnsaved && canEdit && (
        <Button size="sm" className="self-start" onPress={() => setSaving(true)}>
          {t.savePrice}
        </Button>
      )}
      {isSaving && (
        <PricesDialog
          inventory={inventory}
          tried={new Map([[priceKey(pool, server), typed ?? null]])}
          onClose={() => setSaving(false)}
        />
      )}
    </>
  );
}
