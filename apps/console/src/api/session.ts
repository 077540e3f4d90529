import { queryOptions, useSuspenseQuery } from "@tanstack/react-query";
import { covers, type UserRole } from "@usher/server/access/roles.ts";
import type { Session, SessionRoutes } from "@usher/server/access/session-routes.ts";
import type { SignInRoutes } from "@usher/server/access/sign-in-routes.ts";
import { createClient, json, useSessionExpired } from "./client.ts";
import { queryClient } from "./query-client.ts";

const api = createClient<SessionRoutes>();
export const authApi = createClient<SignInRoutes>("/auth");

export const sessionQuery = queryOptions({
  queryKey: ["session"],
  queryFn: async (): Promise<Session> => {
    const session = await json(api.session.$get());
    useSessionExpired.setState(false, true);
    return session;
  },
  refetchOnMount: false,
});

export function useSession(): Session {
  return useSuspenseQuery(sessionQuery).data;
}

/** Whether the signed-in person has at least this role. */
export function useCan(least: UserRole): boolean {
  return covers(useSession().role, least);
}

/** Takes up a session that has just begun, in this tab or another, and loads again what failed without one. */
export async function resumeSession(): Promise<void> {
  await queryClient.fetchQuery(sessionQuery);
  void queryClient.invalidateQueries();
}

export async function signIn(token: string): Promise<void> {
  await authApi.link.$post({ json: { token } });
  await resumeSession();
}

export async function signOut(): Promise<void> {
  await api.session.$delete();
  location.assign("/sign-in");
}
