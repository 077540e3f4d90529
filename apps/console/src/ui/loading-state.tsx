import { LoaderCircle } from "lucide-react";
import type { ReactElement } from "react";
import { useMessages } from "../i18n/locale.ts";
import { messages } from "./messages.ts";

export function LoadingState({ label }: { label?: string }): ReactElement {
  const t = useMessages(messages);
  return (
    <div role="status" className="flex items-center justify-center gap-2 py-12 text-muted">
      <LoaderCircle className="animate-spin" />
      {label ?? t.loading}
    </div>
  );
}
