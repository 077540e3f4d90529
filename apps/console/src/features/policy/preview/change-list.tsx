import { useInfiniteQuery } from "@tanstack/react-query";
import type { DescribedChange } from "@usher/server/contract";
import type { ReactElement, ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Button } from "../../../ui/button.tsx";
import { JsonDiff, SentenceDiff } from "../../../ui/diff/change-diff.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { SegmentedControl } from "../../../ui/segmented-control.tsx";
import { useFormat } from "../../../ui/use-format.ts";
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

/** The way to the changes that did not come with the first. */
export interface MoreChanges {
  key: unknown;
  total: number;
  load(offset: string, signal: AbortSignal): Promise<{ changes: readonly DescribedChange[] }>;
}

interface ChangeListProps {
  changes: readonly DescribedChange[];
  view: DiffView;
  more?: MoreChanges;
  renderActions?: (change: DescribedChange) => ReactNode;
}

export function ChangeList({ changes: first, view, more, renderActions }: ChangeListProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const rest = useInfiniteQuery({
    queryKey: ["more-changes", more?.key],
    queryFn: async ({ pageParam, signal }) => (await more?.load(`${pageParam}`, signal))?.changes ?? [],
    initialPageParam: first.length,
    getNextPageParam: (page, _pages, offset) => offset + page.length,
    enabled: false,
    gcTime: 0,
  });
  const changes = more ? first.concat(...(rest.data?.pages ?? [])) : first;
  const unlisted = (more?.total ?? 0) - changes.length;
  return (
    <>
      <ul className="divide-y">
        {changes.map((change) => (
          <li key={`${change.kind} ${change.id}`} className="flex items-start gap-3 px-4 py-2.5">
            <div className="flex min-w-0 flex-1 flex-col gap-1 wrap-anywhere">
              <p className="flex flex-wrap items-center gap-x-2">
                <Badge tone={TONES[change.type]}>{t.types[change.type]}</Badge>
                <span className="text-muted">{t.kinds[change.kind]}</span>
                <span className="font-medium">{change.id}</span>
                {change.renamedFrom && <span className="text-muted">{t.renamedFrom(change.renamedFrom)}</span>}
              </p>
              {view === "json" ? <JsonDiff change={change} /> : <SentenceDiff change={change} />}
            </div>
            {renderActions?.(change)}
          </li>
        ))}
      </ul>
      {rest.isError && <ErrorState error={rest.error} className="mx-4 mb-3" />}
      {unlisted > 0 && (
        <div className="border-t px-2 py-1.5">
          <Button size="sm" variant="ghost" isPending={rest.isFetching} onPress={() => rest.fetchNextPage()}>
            {t.moreChanges(format.number(unlisted))}
          </Button>
        </div>
      )}
    </>
  );
}
