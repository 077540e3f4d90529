import type { ReactElement } from "react";
import { ApiError } from "../api/api-error.ts";
import { describePath } from "../i18n/field-names.ts";
import { useLocale, useMessages } from "../i18n/locale.ts";
import { Button } from "./button.tsx";
import { Callout } from "./callout.tsx";
import { messages } from "./messages.ts";
import { useRetryAfter } from "./use-retry-after.ts";

interface ErrorStateProps {
  error: unknown;
  title?: string;
  onRetry?: () => void;
  className?: string;
}

const MOST_ERRORS_SHOWN = 10;

/** A failed load or write, with the places that the server named. */
export function ErrorState({ error, title, onRetry, className }: ErrorStateProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const cause = error instanceof Error ? error.message : String(error);
  const errors = error instanceof ApiError ? error.errors.filter(({ path, message }) => path || message !== cause) : [];
  useRetryAfter(error, onRetry);
  const retry = onRetry && (
    <Button size="sm" onPress={() => onRetry()}>
      {t.tryAgain}
    </Button>
  );
  return (
    <Callout tone="danger" title={title} actions={retry} className={className}>
      <p>{cause}</p>
      {errors.slice(0, MOST_ERRORS_SHOWN).map(({ path, message }) => (
        <p key={path + message}>
          {path && <strong className="font-medium">{describePath(path, locale)}: </strong>}
          {message}
        </p>
      ))}
      {errors.length > MOST_ERRORS_SHOWN && <p>{t.andMore(errors.length - MOST_ERRORS_SHOWN)}</p>}
    </Callout>
  );
}
