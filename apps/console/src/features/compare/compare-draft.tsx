import type { Draft } from "@usher/simulator";
import { GitCompareArrows } from "lucide-react";
import { lazy, type ReactElement, Suspense, useState } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { messages } from "./messages.ts";

const CompareDialog = lazy(async () => ({ default: (await import("./compare-dialog.tsx")).CompareDialog }));

interface CompareDraftProps {
  /** Undefined while the draft has errors. */
  draft: Omit<Draft, "replaces"> | undefined;
  /** The id that the draft was opened as. */
  replaces?: string;
}

/** Answers "what would this have done to last week?" in one click. */
export function CompareDraft({ draft, replaces }: CompareDraftProps): ReactElement {
  const t = useMessages(messages);
  const [compared, setCompared] = useState<Draft>();
  return (
    <>
      <Button icon={GitCompareArrows} isDisabled={!draft} onPress={() => setCompared({ ...draft, replaces })}>
        {t.compare}
      </Button>
      <Suspense>{compared && <CompareDialog draft={compared} onClose={() => setCompared(undefined)} />}</Suspense>
    </>
  );
}
