import { LIMITS } from "@usher/engine";
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { ComboBox } from "../../../ui/combo-box.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import { NumberField } from "../../../ui/number-field.tsx";
import type { PoolEntry } from "./inventory-draft.ts";
import { messages } from "./messages.ts";
import type { DrawDraft, PoolDraft } from "./pool-draft.ts";

interface DrawFieldsProps {
  draft: PoolDraft;
  /** The same vendor's other pools. */
  siblings: PoolEntry[];
  isReadOnly: boolean;
  errorAt: (path: string) => string | undefined;
  onChange: (draws: DrawDraft[]) => void;
  onSelect: (key: string) => void;
}

/** What a pool draws on, or else which pools draw on it. */
export function DrawFields({ draft, siblings, isReadOnly, errorAt, onChange, onSelect }: DrawFieldsProps): ReactNode {
  const t = useMessages(messages);
  const { draws } = draft;
  const products = siblings.flatMap(({ key, draft: other }) =>
    other.draws
      .filter(({ feature }) => feature === draft.feature)
      .map(({ seats }) => ({ key, feature: other.feature, seats })),
  );
  const choices = siblings.flatMap(({ draft: other }) => (other.draws.length === 0 && other.feature) || []);
  const mayAdd = !isReadOnly && products.length === 0 && choices.length > 0 && draws.length < LIMITS.draws;
  if (draws.length + products.length === 0 && !mayAdd) return null;
  return (
    <div className="flex max-w-xl flex-col items-start gap-2">
      {products.length > 0 && (
        <div className="flex flex-wrap items-center gap-2">
          <span className="field-label">{t.drawnOnBy}</span>
          {products.map(({ key, feature, seats }) => (
            <Button key={key} size="sm" onPress={() => onSelect(key)}>
              {t.product(feature, seats ?? 1)}
            </Button>
          ))}
        </div>
      )}
      {draws.map((draw, index) => (
        <div key={index} className="grid w-full grid-cols-[minmax(0,1fr)_8rem_auto] items-start gap-3">
          <ComboBox
            label={t.drawsOn}
            autoFocus={draw.feature === ""}
            isDisabled={isReadOnly}
            suggestions={choices}
            value={draw.feature}
            error={errorAt(`draws.${index}.feature`)}
            onChange={(feature) => onChange(draws.with(index, { ...draw, feature }))}
          />
          <NumberField
            label={t.drawnSeats}
            min={1}
            isReadOnly={isReadOnly}
            value={draw.seats}
            error={errorAt(`draws.${index}.seats`)}
            onChange={(seats) => onChange(draws.with(index, { ...draw, seats }))}
          />
          {!isReadOnly && (
            <IconButton
              icon={X}
              label={t.removeDraw}
              className="mt-5.5"
              onPress={() => onChange(draws.toSpliced(index, 1))}
            />
          )}
        </div>
      ))}
      {draws.length > 0 && <p className="text-xs text-muted">{t.drawsHelp}</p>}
      {mayAdd && (
        <Button size="sm" variant="ghost" icon={Plus} onPress={() => onChange([...draws, { feature: "", seats: 1 }])}>
          {t.addDraw}
        </Button>
      )}
    </div>
  );
}
