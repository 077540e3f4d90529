import { memo, type ReactNode } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { useFormat } from "../../i18n/use-format.ts";
import { messages } from "./messages.ts";
import { serverColours } from "./request-picker.tsx";
import type { Run } from "./use-dry-run.ts";

interface DrainChartProps {
  run: Run;
  picked: number;
  onPick: (index: number) => void;
}

const TALLEST_ROW_PX = 10;
const TALLEST_PX = 160;

/** One line for each job: its wait in the queue, then its run in the colour of its server. */
export const DrainChart = memo(function DrainChart({ run, picked, onPick }: DrainChartProps): ReactNode {
  const t = useMessages(messages);
  const format = useFormat();
  const colours = serverColours(run.scenario);
  const jobs = run.results.map(({ outcome, server, startMs }, index) => {
    const { atMs = 0, durationMs = 0 } = run.scenario.requests[index] ?? {};
    return { outcome, server, atMs, startMs, endMs: startMs === undefined ? atMs : startMs + durationMs };
  });
  const spanMs = Math.max(1, ...jobs.map(({ endMs }) => endMs));
  if (jobs.every(({ startMs }) => startMs === undefined)) return null;
  const share = (ms: number): string => `${(ms * 100) / spanMs}%`;
  const rowPx = Math.min(TALLEST_ROW_PX, TALLEST_PX / jobs.length);
  const barPx = rowPx > 3 ? rowPx - 1 : rowPx;

  return (
    <figure className="flex flex-col gap-1 text-xs text-muted">
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the squares below pick the same jobs by keyboard */}
      <svg
        role="img"
        aria-label={t.drain(format.duration(spanMs))}
        height={rowPx * jobs.length}
        className="w-full cursor-pointer"
        onClick={({ clientY, currentTarget }) =>
          onPick(Math.max(0, Math.floor((clientY - currentTarget.getBoundingClientRect().top) / rowPx)))
        }
      >
        <rect y={picked * rowPx} width="100%" height={Math.max(1, barPx)} className="fill-sunken" />
        {jobs.map(({ outcome, server, atMs, startMs, endMs }, index) => {
          const waitsUntilMs = startMs ?? (outcome === "NoCapacity" ? spanMs : atMs);
          const y = index * rowPx;
          return (
            <g key={index}>
              <rect
                x={share(atMs)}
                y={y + barPx / 3}
                width={share(Math.max(0, waitsUntilMs - atMs))}
                height={barPx / 3}
                className="fill-warning"
              />
              {server && startMs !== undefined && (
                <rect
                  x={share(startMs)}
                  y={y}
                  width={share(endMs - startMs)}
                  height={barPx}
                  style={{ fill: colours.get(server) }}
                />
              )}
            </g>
          );
        })}
      </svg>
      <figcaption className="flex justify-between gap-2 border-t pt-0.5 tabular-nums">
        <span>0</span>
        <span className="flex items-center gap-1">
          <span className="h-0.75 w-4 bg-warning" />
          {t.waiting}
        </span>
        <span>{format.duration(spanMs)}</span>
      </figcaption>
    </figure>
  );
});
