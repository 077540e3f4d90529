import type { Hono } from "hono";
import { type ClientResponse, hc } from "hono/client";
import type { SuccessStatusCode } from "hono/utils/http-status";
import { create } from "zustand";
import { currentLocale } from "../i18n/locale.ts";
import { ApiError } from "./api-error.ts";
import { messages } from "./messages.ts";
import { queryClient, SESSION_KEY } from "./query-client.ts";

export const API_ROOT = "/api/v1";

const KEEP_RUNNING = { cancelRefetch: false };

/** True from a 401 until the next sign-in. The page stays mounted meanwhile, so that no draft is lost. */
export const useSessionExpired = create<boolean>(() => false);

/** `fetch` in the reader's language. Anything but a success throws an ApiError. */
export async function apiFetch(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const t = messages[currentLocale()];
  const headers = new Headers(init?.headers);
  headers.set("Accept-Language", currentLocale());
  const response = await fetch(input, { ...init, headers }).catch((error: unknown) => {
    throw init?.signal?.aborted ? error : new ApiError(0, { code: "Unreachable", detail: t.unreachable });
  });
  if (response.ok) return response;
  // A proxy in front of the server answers with its own pages.
  const problem = await response.json().catch(() => ({}));
  const { status } = response;
  if (status === 401 && problem.code !== "InvalidLink") {
    useSessionExpired.setState(true, true);
    problem.detail = t.signedOut;
  }
  // The page offered something that the server refuses, so the role has changed.
  if (problem.code === "Forbidden") void queryClient.invalidateQueries({ queryKey: SESSION_KEY }, KEEP_RUNNING);
  const retryAfterMs = status === 429 ? (Number(response.headers.get("Retry-After")) || 5) * 1000 : undefined;
  throw new ApiError(status, { code: "Unexpected", title: t.unexpected(status), ...problem }, retryAfterMs);
}

/** A client typed from one feature's routes: `const api = createClient<PolicyRoutes>()`. */
// biome-ignore lint/suspicious/noExplicitAny: the bound that `hc` itself has
export function createClient<Routes extends Hono<any, any, any>>(root = API_ROOT): ReturnType<typeof hc<Routes>> {
  return hc<Routes>(root, { fetch: apiFetch });
}

type SuccessBody<Answer> =
  Answer extends ClientResponse<infer Body, infer Status, string>
    ? [Extract<Status, SuccessStatusCode>] extends [never]
      ? never
      : Body
    : never;

/** The body of a call's successful answer: `await json(api.pools.$get())`. */
export async function json<Answer extends { json(): Promise<unknown> }>(
  call: Promise<Answer>,
): Promise<SuccessBody<Answer>> {
  return (await (await call).json()) as SuccessBody<Answer>;
}
