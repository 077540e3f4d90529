import { type LimiterSettings, printLine } from "@usher/limiter";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { messages } from "./messages.ts";

export function SettingsSummary({ settings }: { settings: LimiterSettings }): ReactElement {
  const t = useMessages(messages);
  const { policy, daemons, waitMs, admins, maxConcurrentQuery, enforce } = settings;
  return (
    <>
      <p className="font-mono text-xs">
        {printLine(policy)} {maxConcurrentQuery && `MAX_CONCURRENT_QUERY=${maxConcurrentQuery}`}
      </p>
      <p className="text-xs text-muted">
        {t.clusterSummary(daemons, waitMs, admins)} · {enforce ? t.enforced : t.notEnforced}
      </p>
    </>
  );
}
