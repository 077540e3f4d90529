import type { AgentStatus } from "@usher/server/contract";
import type { ReactElement } from "react";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Button } from "../../../ui/button.tsx";
import { Card } from "../../../ui/card.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { forgetAgent, useAgents } from "./live-api.ts";
import { messages } from "./messages.ts";
import { RemovableRows, type Removal } from "./removable-rows.tsx";

function AgentRow({ agent, ask }: { agent: AgentStatus; ask: (removal: Removal) => void }): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const canForget = useCan("editor");
  const { scheduler, lastHeardAt, silent, running, pending, stopped } = agent;
  const askToForget = (): void =>
    ask({
      title: t.forgetAgentTitle,
      action: t.forgetAgent,
      what: t.forgetAgentWhat(scheduler),
      warning: t.forgetAgentWarning,
      remove: () => forgetAgent(scheduler),
    });
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2">
      <span className="font-medium wrap-anywhere">{scheduler}</span>
      <Badge tone={silent ? "danger" : "success"}>{silent ? t.agentSilent : t.agentRunning}</Badge>
      <span className="text-xs text-muted">
        {t.lastHeard(silent ? format.dateTime(lastHeardAt) : format.time(lastHeardAt))}
      </span>
      <span className="flex-1 basis-56 text-xs md:text-right">
        {silent ? t.agentSilentHint : t.agentJobs(running, pending, stopped)}
      </span>
      {silent && canForget && (
        <Button size="sm" aria-label={`${t.forgetAgent}: ${scheduler}`} onPress={askToForget}>
          {t.forgetAgent}
        </Button>
      )}
    </li>
  );
}

/** Absent at a site that has no agent. */
export function AgentsCard(): ReactElement | null {
  const t = useMessages(messages);
  const agents = useAgents().data?.agents ?? [];
  if (agents.length === 0) return null;
  return (
    <Card flush title={t.clusters}>
      <RemovableRows>
        {(ask) => (
          <ul className="divide-y">
            {agents.map((agent) => (
              <AgentRow key={agent.scheduler} agent={agent} ask={ask} />
            ))}
          </ul>
        )}
      </RemovableRows>
    </Card>
  );
}
