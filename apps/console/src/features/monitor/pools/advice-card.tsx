import type { Pool } from "@usher/engine";
import { Lightbulb } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Card } from "../../../ui/card.tsx";
import { onDemand } from "../../../ui/on-demand.tsx";
import { messages } from "./messages.ts";

const PoolAdvice = onDemand(async () => (await import("./pool-advice.tsx")).PoolAdvice);

/** Advice replays the history many times, so it waits to be asked for. */
export function AdviceCard({ pool }: { pool: Pool }): ReactNode {
  const t = useMessages(messages);
  const [isAsked, setIsAsked] = useState(false);
  if (isAsked) return <PoolAdvice pool={pool} />;
  return (
    <Card title={t.advice}>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <Button icon={Lightbulb} onPress={() => setIsAsked(true)}>
          {t.askAdvice}
        </Button>
        <p className="text-muted">{t.adviceHelp}</p>
      </div>
    </Card>
  );
}
