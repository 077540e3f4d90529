import type { ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { ErrorState } from "../../../ui/error-state.tsx";
import { TaskProgress } from "../../../ui/progress.tsx";
import { messages } from "./messages.ts";
import type { Search } from "./use-advice.ts";

/** A search's progress, or why it stopped. Nothing once it has answered. */
export function SearchState({ search, label }: { search: Search<unknown>; label: string }): ReactNode {
  const t = useMessages(messages);
  if (search.answer !== undefined) return null;
  if (search.error) return <ErrorState error={search.error} onRetry={search.restart} />;
  return <TaskProgress task={search} label={label} cancelledText={t.cancelled} restartLabel={t.searchAgain} />;
}
