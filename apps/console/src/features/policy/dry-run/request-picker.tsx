import { addressOf } from "@usher/engine";
import { memo, type ReactElement, useId } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { cx } from "../../../ui/cx.ts";
import { seriesColour } from "../../../ui/series-colour.ts";
import { messages as explanationMessages } from "../explanation/messages.ts";
import { messages } from "./messages.ts";
import type { Scenario } from "./setup.ts";
import type { Run } from "./use-dry-run.ts";

interface RequestPickerProps {
  run: Run;
  picked: number;
  onPick: (index: number) => void;
}

export function serverColours({ pools: [pool] }: Scenario): Map<string, string> {
  return new Map(pool.servers.map((server, index) => [addressOf(server), seriesColour(index)]));
}

/** One square for each request, in the colour of its server; one that never starts is hollow. Arrow keys move through them. */
export const RequestPicker = memo(function RequestPicker({ run, picked, onPick }: RequestPickerProps): ReactElement {
  const t = useMessages(messages);
  const { outcomes } = useMessages(explanationMessages);
  const group = useId();
  const colours = serverColours(run.scenario);
  return (
    <div
      role="radiogroup"
      aria-label={t.pickRequest}
      className="-m-1 flex max-h-28 flex-wrap gap-1 overflow-y-auto p-1"
    >
      {run.results.map(({ outcome, server }, index) => {
        const label = t.requestResult(index + 1, server ?? outcomes[outcome]);
        return (
          <input
            key={index}
            type="radio"
            name={group}
            aria-label={label}
            title={label}
            checked={index === picked}
            onChange={() => onPick(index)}
            style={{ background: server && colours.get(server) }}
            className={cx(
              "size-4 cursor-pointer appearance-none rounded-xs outline-offset-1 checked:outline-2 checked:not-focus-visible:outline-ink",
              !server && "border-2",
              outcome === "PolicyDenied" ? "border-danger bg-danger-soft" : "border-warning bg-warning-soft",
            )}
          />
        );
      })}
    </div>
  );
});
