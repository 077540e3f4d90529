import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { messages } from "./messages.ts";

/** The most that the server lists at once. */
const MAX_ROWS = 1000;

interface ShowMoreProps {
  shown: number;
  total: number;
  onLimit: (limit: number) => void;
}

export function ShowMore({ shown, total, onLimit }: ShowMoreProps): ReactElement | null {
  const t = useMessages(messages);
  if (total <= shown) return null;
  return (
    <div className="border-t p-2 text-center">
      {shown < MAX_ROWS ? (
        <Button variant="ghost" size="sm" onPress={() => onLimit(Math.min(shown * 4, MAX_ROWS))}>
          {t.showMore(shown, total)}
        </Button>
      ) : (
        <span className="text-xs text-muted">{t.searchForMore(shown, total)}</span>
      )}
    </div>
  );
}
