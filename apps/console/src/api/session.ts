import { queryOptions, useSuspenseQuery } from "@tanstack/react-query";
import { covers, type Session, type SessionRoutes, type SignInRoutes, type UserRole } from "@usher/server/contract";
import { hasStatus } from "./api-error.ts";
import { createClient, json, useSessionExpired } from "./client.ts";
import { queryClient, SESSION_KEY } from "./query-client.ts";

const api = createClient<SessionRoutes>();
export const authApi = createClient<SignInRoutes>("/auth");

export const sessionQuery = queryOptions({
  queryKey: SESSION_KEY,
  queryFn: async (): Promise<Session> => {
    const session = await json(api.session.$get());
    const earlier = queryClient.getQueryData<Session>(SESSION_KEY);
    if (earlier && earlier.name !== session.name) {
      // Someone else has signed in on this browser, and must not be handed the first person's unsaved work.
      useSessionExpired.setState(true, true);
      location.reload();
      return earlier;
    }
    useSessionExpired.setState(false, true);
    return session;
  },
  refetchOnMount: false,
});

export function useSession(): Session {
  return useSuspenseQuery(sessionQuery).data;
}

/** Whether the person is still signed in, with at least this role. */
export function useCan(least: UserRole): boolean {
  const isExpired = useSessionExpired();
  return covers(useSession().role, least) && !isExpired;
}

/** Takes up a session that has just begun, in this tab or another, and loads again what failed without one. */
export async function resumeSession(): Promise<void> {
  await queryClient.fetchQuery(sessionQuery);
  void queryClient.invalidateQueries();
}

export async function signOut(): Promise<void> {
  await api.session.$delete().catch((error: unknown) => {
    if (!hasStatus(error, 401)) throw error;
  });
  location.assign("/sign-in");
}
