import { useEffect, useEffectEvent } from "react";
import { ApiError } from "../api/api-error.ts";

/** Calls back once a busy server's own waiting time has passed, so that its refusal does not stay on the page. */
export function useRetryAfter(error: unknown, onDue: (() => void) | undefined): void {
  const callBack = useEffectEvent(() => onDue?.());
  useEffect(() => {
    if (!(error instanceof ApiError) || error.retryAfterMs === undefined) return;
    const timer = setTimeout(() => callBack(), error.retryAfterMs);
    return () => clearTimeout(timer);
  }, [error]);
}
