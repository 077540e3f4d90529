import { useQuery } from "@tanstack/react-query";
import { CATEGORIES } from "@usher/limiter";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Card } from "../../../ui/card.tsx";
import { DataTable, numeric } from "../../../ui/data-table.tsx";
import { Switch } from "../../../ui/switch.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { usageQuery } from "./api.ts";
import { messages } from "./messages.ts";

interface EnforcementCardProps {
  /** As saved. */
  isEnforced: boolean;
  /** As in the form. */
  enforce: boolean;
  onChange: (enforce: boolean) => void;
}

const COLUMNS = ["inUse", "waiting", "refused"] as const;

export function EnforcementCard({ isEnforced, enforce, onChange }: EnforcementCardProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const { data: usage } = useQuery({ ...usageQuery, enabled: isEnforced });
  return (
    <Card
      title={t.enforcement}
      actions={<Badge tone={isEnforced ? "success" : "neutral"}>{isEnforced ? t.enforced : t.notEnforced}</Badge>}
    >
      <Switch isSelected={enforce} onChange={onChange}>
        {t.enforce}
      </Switch>
      {enforce !== isEnforced && <p className="text-warning">{t.saveToApply}</p>}
      <p className="text-xs text-muted">{t.enforceHelp}</p>
      {isEnforced && usage && (
        <DataTable headings={[t.category, ...COLUMNS.map((column) => numeric(t[column]))]} rows={CATEGORIES}>
          {(category) => (
            <tr key={category}>
              <td className="font-mono">{category}</td>
              {COLUMNS.map((column) => (
                <td key={column} className="text-right tabular-nums">
                  {format.number(usage[category][column])}
                </td>
              ))}
            </tr>
          )}
        </DataTable>
      )}
    </Card>
  );
}
