import type { ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { Progress } from "../../../ui/progress.tsx";
import { messages } from "./messages.ts";
import type { Search } from "./use-advice.ts";

/** A search's progress, or why it stopped. Nothing once it has answered. */
export function SearchState({ search, label }: { search: Search<unknown>; label: string }): ReactNode {
  const t = useMessages(messages);
  const { answer, error, progress, isCancelled, cancel, restart } = search;
  if (answer !== undefined) return null;
  if (error) return <ErrorState error={error} onRetry={restart} />;
  if (!isCancelled) return <Progress label={label} share={progress} onCancel={cancel} />;
  const again = (
    <Button size="sm" onPress={restart}>
      {t.searchAgain}
    </Button>
  );
  return (
    <Callout tone="neutral" actions={again}>
      {t.cancelled}
    </Callout>
  );
}
