import { Link } from "@tanstack/react-router";
import { catalogWording, type RuleStatus, statusAt } from "@usher/engine";
import { Lock } from "lucide-react";
import { memo, type ReactElement, startTransition, useOptimistic } from "react";
import { useCan } from "../../api/session.ts";
import { useLocale, useMessages } from "../../i18n/locale.ts";
import { useFormat } from "../../i18n/use-format.ts";
import { Badge } from "../../ui/badge.tsx";
import { cx } from "../../ui/cx.ts";
import { Switch } from "../../ui/switch.tsx";
import type { Tone } from "../../ui/tone.ts";
import { FindingBadge } from "../findings/finding-badge.tsx";
import type { SavedFindings } from "../findings/use-saved-findings.ts";
import { ItemMenu } from "./item-menu.tsx";
import { actionsOf, type Describer, keyOf, type ListItem } from "./list-items.ts";
import { messages } from "./messages.ts";
import type { ItemActions } from "./use-item-actions.ts";

const STATUS_TONES: Record<RuleStatus, Tone> = {
  enabled: "success",
  disabled: "neutral",
  scheduled: "accent",
  expired: "warning",
};

export interface ItemContext {
  describe: Describer;
  actions: ItemActions;
  findings: SavedFindings;
  now: number;
}

/** The cells of one row of the list. */
export const ItemCells = memo(function ItemCells({
  item,
  describe,
  actions,
  findings,
  now,
}: ItemContext & { item: ListItem }): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const { statuses } = catalogWording[useLocale()];
  const canEdit = useCan("editor");
  const { id, description, effectiveFrom, effectiveTo } = item.document;
  const { builtIn, sample } = item.meta;
  const [isEnabled, showEnabled] = useOptimistic(item.document.enabled);
  const status = statusAt(item.document, now);

  function toggle(enabled: boolean): void {
    startTransition(async () => {
      showEnabled(enabled);
      await actions.setEnabled(item, enabled);
    });
  }

  const notes = [
    (effectiveFrom || effectiveTo) &&
      t.effective(
        effectiveFrom && format.dateTime(effectiveFrom),
        effectiveTo && format.dateTime(effectiveTo),
        format.timeZone,
      ),
    !builtIn && description,
  ].filter(Boolean);

  return (
    <>
      <td className="pr-0">
        {builtIn ? (
          <Lock role="img" aria-label={t.readOnly} className="ml-1.5 size-3.5 text-muted" />
        ) : (
          <Switch
            aria-label={t.enable(id)}
            isSelected={isEnabled}
            isDisabled={!canEdit}
            isReadOnly={isEnabled !== item.document.enabled}
            onChange={toggle}
          />
        )}
      </td>
      <th scope="row">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
          {builtIn ? (
            <span className="text-muted">{id}</span>
          ) : (
            <Link
              to={`/${item.kind}s/edit/$id`}
              params={{ id }}
              className="rounded-xs font-medium wrap-anywhere hover:text-accent hover:underline"
            >
              {id}
            </Link>
          )}
          {sample && <Badge>{t.sample}</Badge>}
          <FindingBadge findings={findings.get(keyOf(item))} />
        </div>
      </th>
      <td className="text-right text-muted">{item.kind === "rule" ? item.document.priority : "–"}</td>
      <td>
        <Badge tone={STATUS_TONES[status]}>{statuses[status]}</Badge>
      </td>
      <td className={cx(builtIn && "text-muted")}>
        {builtIn
          ? t.builtIn
          : actionsOf(item)
              .map((action) => t.actions[action])
              .join(", ")}
      </td>
      <td>
        <p className={cx("line-clamp-8 wrap-anywhere", (builtIn || status !== "enabled") && "text-muted")}>
          {describe(item)}
        </p>
        {notes.length > 0 && <p className="line-clamp-2 text-xs text-muted wrap-anywhere">{notes.join(" · ")}</p>}
      </td>
      <td className="pr-2 pl-0 text-right">
        {!builtIn && <ItemMenu item={item} onDelete={() => actions.remove(item)} />}
      </td>
    </>
  );
});
