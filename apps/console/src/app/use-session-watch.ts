import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { messages } from "../api/messages.ts";
import { sessionQuery, useSession } from "../api/session.ts";
import { useMessages } from "../i18n/locale.ts";
import { toast } from "../ui/toast.tsx";

const WATCH_MS = 15_000;

/** Notices a new role, or the end of the session, on a page that is left open. */
export function useSessionWatch(): void {
  const t = useMessages(messages);
  useQuery({ ...sessionQuery, refetchInterval: WATCH_MS });
  const { role } = useSession();
  const announcedRole = useRef(role);
  useEffect(() => {
    if (announcedRole.current !== role) toast(t.roleIsNow(t.roles[role]), { tone: "warning" });
    announcedRole.current = role;
  }, [role, t]);
}
