import { QueryClient } from "@tanstack/react-query";
import { onLocaleChange } from "../i18n/locale.ts";
import { ApiError } from "./api-error.ts";

export const SESSION_KEY = ["session"];

const RETRY_MS = 1000;

function isWorthRetrying(failures: number, error: Error): boolean {
  return (
    failures < 1 && error instanceof ApiError && (error.status === 0 || error.status === 429 || error.status >= 500)
  );
}

function busyForMs(error: Error | null): number | undefined {
  return error instanceof ApiError ? error.retryAfterMs : undefined;
}

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server may be on this very machine, so the browser's idea of being offline says nothing.
    queries: {
      networkMode: "always",
      retry: isWorthRetrying,
      retryDelay: (_, error) => busyForMs(error) ?? RETRY_MS,
      refetchInterval: ({ state }) => busyForMs(state.error),
    },
    mutations: { networkMode: "always" },
  },
});

// Answers hold translated text.
onLocaleChange(() => queryClient.invalidateQueries());
