import type { DescribedChange } from "@usher/server/policy/history/describe-change.ts";
import type { ReactElement, ReactNode } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { Badge } from "../../ui/badge.tsx";
import { SegmentedControl } from "../../ui/segmented-control.tsx";
import { JsonDiff, SentenceDiff } from "./change-diff.tsx";
import { messages } from "./messages.ts";

export type DiffView = "sentences" | "json";

const TONES = { added: "success", changed: "accent", removed: "danger" } as const;

interface ViewSwitchProps {
  value: DiffView;
  onChange: (view: DiffView) => void;
  size?: "sm";
}

export function ViewSwitch(props: ViewSwitchProps): ReactElement {
  const t = useMessages(messages);
  const options = (["sentences", "json"] as const).map((value) => ({ value, label: t[value] }));
  return <SegmentedControl {...props} label={t.view} options={options} />;
}

interface ChangeListProps {
  changes: readonly DescribedChange[];
  view: DiffView;
  actionsOf?: (change: DescribedChange) => ReactNode;
}

export function ChangeList({ changes, view, actionsOf }: ChangeListProps): ReactElement {
  const t = useMessages(messages);
  return (
    <ul className="divide-y">
      {changes.map((change) => (
        <li key={`${change.kind} ${change.id}`} className="flex items-start gap-3 px-4 py-2.5">
          <div className="flex min-w-0 flex-1 flex-col gap-1 wrap-anywhere">
            <p className="flex flex-wrap items-center gap-x-2">
              <Badge tone={TONES[change.type]}>{t.types[change.type]}</Badge>
              <span className="text-muted">{t.kinds[change.kind]}</span>
              <span className="font-medium">{change.id}</span>
            </p>
            {view === "json" ? <JsonDiff change={change} /> : <SentenceDiff change={change} />}
          </div>
          {actionsOf?.(change)}
        </li>
      ))}
    </ul>
  );
}
