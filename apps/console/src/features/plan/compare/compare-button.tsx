import type { Edit } from "@usher/engine";
import { GitCompareArrows } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { onDemand } from "../../../ui/on-demand.tsx";
import { messages } from "./messages.ts";

const CompareDialog = onDemand(async () => (await import("./compare-dialog.tsx")).CompareDialog);

/** Answers "what would this have done to last week?" in one click. `edits` is undefined while the draft has errors. */
export function CompareButton({ edits }: { edits: readonly Edit[] | undefined }): ReactElement {
  const t = useMessages(messages);
  const [compared, setCompared] = useState<readonly Edit[]>();
  // An editor's edits can be a key or two behind its form, so the open dialog follows them.
  return (
    <>
      <Button icon={GitCompareArrows} isDisabled={!edits} onPress={() => setCompared(edits)}>
        {t.compare}
      </Button>
      {compared && <CompareDialog edits={edits ?? compared} onClose={() => setCompared(undefined)} />}
    </>
  );
}
