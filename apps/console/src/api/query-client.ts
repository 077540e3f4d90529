import { QueryClient } from "@tanstack/react-query";
import { onLocaleChange } from "../i18n/locale.ts";
import { ApiError } from "./api-error.ts";

function isWorthRetrying(failures: number, error: Error): boolean {
  return failures < 1 && error instanceof ApiError && (error.status === 0 || error.status >= 500);
}

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server may be on this very machine, so the browser's idea of being offline says nothing.
    queries: { networkMode: "always", retry: isWorthRetrying },
    mutations: { networkMode: "always" },
  },
});

// Answers hold translated text.
onLocaleChange(() => queryClient.invalidateQueries());
