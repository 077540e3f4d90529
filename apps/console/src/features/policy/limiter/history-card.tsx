import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Card } from "../../../ui/card.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { historyQuery, type LimiterRevision } from "./api.ts";
import { messages } from "./messages.ts";
import { SettingsSummary } from "./settings-summary.tsx";

export function HistoryCard({ onLoad }: { onLoad: (revision: LimiterRevision) => void }): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const history = useInfiniteQuery(historyQuery);
  const revisions = history.data?.pages.flat() ?? [];
  return (
    <Card title={t.history}>
      {history.isError && <ErrorState error={history.error} onRetry={history.refetch} />}
      {history.isSuccess && revisions.length === 0 && <p className="text-muted">{t.noHistory}</p>}
      {revisions.length > 0 && (
        <ol className="flex flex-col gap-3">
          {revisions.map((each) => (
            <li key={each.revision} className="flex items-start gap-3">
              <div className="min-w-0 flex-1 wrap-anywhere">
                <p className="flex flex-wrap items-center gap-x-2">
                  <span className="font-medium">#{each.revision}</span>
                  {each.author}
                  <span className="text-muted">{each.savedAt && format.dateTime(each.savedAt)}</span>
                </p>
                <SettingsSummary settings={each.settings} />
              </div>
              <Button size="sm" aria-label={t.restoreRevision(each.revision)} onPress={() => onLoad(each)}>
                {t.restore}
              </Button>
            </li>
          ))}
        </ol>
      )}
      {history.hasNextPage && (
        <Button isPending={history.isFetchingNextPage} onPress={() => history.fetchNextPage()}>
          {t.older}
        </Button>
      )}
    </Card>
  );
}
