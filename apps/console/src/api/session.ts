import { queryOptions, useSuspenseQuery } from "@tanstack/react-query";
import { API_ROOT, apiFetch, useSessionExpired } from "./client.ts";

const ROLES = ["scheduler", "viewer", "editor", "admin"] as const;
type Role = (typeof ROLES)[number];

export interface Session {
  name: string;
  role: Role;
  timeZone: string;
}

export const sessionQuery = queryOptions({
  queryKey: ["session"],
  queryFn: async (): Promise<Session> => {
    const session = await (await apiFetch(`${API_ROOT}/session`)).json();
    useSessionExpired.setState(false, true);
    return session;
  },
  refetchOnMount: false,
});

export function useSession(): Session {
  return useSuspenseQuery(sessionQuery).data;
}

/** Whether the signed-in person has at least this role. */
export function useCan(least: Role): boolean {
  return ROLES.indexOf(useSession().role) >= ROLES.indexOf(least);
}

export async function signOut(): Promise<void> {
  await apiFetch(`${API_ROOT}/session`, { method: "DELETE" });
  location.assign("/sign-in");
}
