import { Link } from "@tanstack/react-router";
import { catalogWording, type RuleStatus, statusAt } from "@usher/engine";
import { Lock } from "lucide-react";
import { memo, type ReactElement, startTransition, useOptimistic } from "react";
import { useCan } from "../../../api/session.ts";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Checkbox } from "../../../ui/checkbox.tsx";
import { cx } from "../../../ui/cx.ts";
import { Switch } from "../../../ui/switch.tsx";
import type { Tone } from "../../../ui/tone.ts";
import { useFormat } from "../../../ui/use-format.ts";
import { FindingBadge } from "../findings/finding-badge.tsx";
import type { SavedFindings } from "../findings/use-saved-findings.ts";
import type { Activity } from "./activity.ts";
import { ActivitySummary } from "./activity-summary.tsx";
import { ItemMenu } from "./item-menu.tsx";
import { actionKinds, type Describer, itemKey, type ListItem } from "./list-items.ts";
import { messages } from "./messages.ts";
import type { ChangeItems } from "./use-item-actions.tsx";
import type { Selection } from "./use-selection.ts";

const STATUS_TONES: Record<RuleStatus, Tone> = {
  enabled: "success",
  disabled: "neutral",
  scheduled: "accent",
  expired: "warning",
};

export interface ItemContext {
  describe: Describer;
  change: ChangeItems;
  /** Undefined without live traffic. */
  activity: Activity | undefined;
  findings: SavedFindings;
  now: number;
}

interface ItemCellsProps extends ItemContext {
  item: ListItem;
  isSelected: boolean;
  onSelect?: Selection["set"];
}

/** The cells of one row of the list. */
export const ItemCells = memo(function ItemCells({
  item,
  describe,
  isSelected,
  onSelect,
  change,
  activity,
  findings,
  now,
}: ItemCellsProps): ReactElement {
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
      await change(enabled ? "enable" : "disable", [item]);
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
      <td className={onSelect ? "pr-0 max-lg:w-6" : "p-0 max-lg:hidden"}>
        {onSelect && !builtIn && (
          <Checkbox
            aria-label={t.select(id)}
            className="*:min-w-6"
            isSelected={isSelected}
            onChange={(isOn) => onSelect(item, isOn)}
          />
        )}
      </td>
      <td className="pr-0 max-lg:w-7">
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
      <th scope="row" className="max-lg:grow max-lg:basis-[calc(100%-8rem)]">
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
          {item.document.desktops && <Badge>{t.atServer}</Badge>}
          <FindingBadge findings={findings.get(itemKey(item))} />
        </div>
      </th>
      <td className={cx("order-2 text-right text-muted", item.kind !== "rule" && "max-lg:hidden")}>
        <span aria-hidden className="lg:hidden">
          {t.priority}{" "}
        </span>
        {item.kind === "rule" ? item.document.priority : "–"}
      </td>
      <td className="order-2">
        <Badge tone={STATUS_TONES[status]}>{statuses[status]}</Badge>
      </td>
      <td className={cx("order-2", builtIn && "text-muted")}>
        {builtIn
          ? t.builtIn
          : actionKinds(item)
              .map((action) => t.actions[action])
              .join(", ")}
      </td>
      <td className="order-3 basis-full">
        <p className={cx("line-clamp-8 wrap-anywhere", (builtIn || status !== "enabled") && "text-muted")}>
          {describe(item)}
        </p>
        {notes.length > 0 && <p className="line-clamp-2 text-xs text-muted wrap-anywhere">{notes.join(" · ")}</p>}
      </td>
      {activity && (
        <td className="order-3 max-lg:empty:hidden">
          {!builtIn && <ActivitySummary activity={activity[itemKey(item)]} />}
        </td>
      )}
      <td className="order-1 pr-2 pl-0 text-right max-lg:w-7">
        {!builtIn && <ItemMenu item={item} onDelete={() => change("delete", [item])} />}
      </td>
    </>
  );
});
