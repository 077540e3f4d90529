import { X } from "lucide-react";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { messages } from "./messages.ts";

/** The pool that the queue and the chart are narrowed to, if any. */
export interface PoolChoice {
  pool: string | undefined;
  onPool: (pool: string | undefined) => void;
}

export function PoolFilter({ pool, onPool }: PoolChoice): ReactElement | null {
  const t = useMessages(messages);
  if (pool === undefined) return null;
  return (
    <Button size="sm" icon={X} aria-label={t.leavePool(pool)} onPress={() => onPool(undefined)}>
      <span className="max-w-48 truncate">{pool}</span>
    </Button>
  );
}
