import type { ServerTrace } from "@usher/engine";
import { Ban, CircleCheck, CircleDashed } from "lucide-react";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { messages } from "./messages.ts";

function FateIcon({ fate }: Pick<ServerTrace, "fate">): ReactElement {
  if (fate === "chosen") return <CircleCheck className="mt-0.5 text-success" />;
  const couldServe = fate === "passedOver" || fate === "notPreferred" || fate === "pastThreshold";
  return couldServe ? <CircleDashed className="mt-0.5 text-muted" /> : <Ban className="mt-0.5 text-muted" />;
}

interface ServerTracesProps {
  servers: readonly ServerTrace[];
  serverNames: readonly string[];
  /** Those asked for. */
  seats: number;
}

/** Why each server stayed or went. */
export function ServerTraces({ servers, serverNames, seats }: ServerTracesProps): ReactElement {
  const t = useMessages(messages);
  return (
    <ul className="flex flex-col gap-1.5">
      {servers.map(({ server, fate, ruleId = "", drawnOn, used, total, headroom, threshold, weight }, at) => {
        const free = (total ?? Infinity) - used;
        const figures = [
          total === undefined ? t.usedUncounted(used) : t.usedOf(used, total),
          headroom !== undefined && headroom < free && t.roomUnderLimit(headroom),
          threshold?.maxUsagePct && t.spillsAtPct(threshold.maxUsagePct),
          threshold?.maxSeats && t.spillsAtSeats(threshold.maxSeats),
          weight !== undefined && t.weight(weight),
        ];
        return (
          <li key={server} className="flex gap-1.5">
            <FateIcon fate={fate} />
            <div className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-2 wrap-anywhere">
              <span className="font-medium" title={server}>
                {serverNames[at]}
              </span>
              <span className="flex-1 basis-40 text-xs">
                {fate === "full" && free >= seats ? t.atServerLimit : t.fates[fate](drawnOn ?? ruleId)}
              </span>
              <span className="text-xs text-muted tabular-nums">{figures.filter(Boolean).join(" · ")}</span>
            </div>
          </li>
        );
      })}
    </ul>
  );
}
