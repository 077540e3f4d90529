import { type MouseEvent, memo, type ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../ui/use-format.ts";
import { messages } from "./messages.ts";
import { serverColours } from "./request-picker.tsx";
import type { Run } from "./use-dry-run.ts";

interface DrainChartProps {
  run: Run;
  picked: number;
  onPick: (index: number) => void;
}

const TALLEST_ROW_PX = 10;
const TALLEST_PX = 120;

/** One line for each job, in the order of their starts: its wait in grey, then its run in its server's colour. */
export const DrainChart = memo(function DrainChart({ run, picked, onPick }: DrainChartProps): ReactNode {
  const t = useMessages(messages);
  const format = useFormat();
  const colours = serverColours(run.scenario);
  const jobs = run.results.map(({ outcome, server = "", startMs = Infinity }, index) => {
    const { atMs = 0, durationMs = 0 } = run.scenario.requests[index] ?? {};
    return { index, server, atMs, startMs, durationMs, waits: outcome !== "PolicyDenied" };
  });
  const spanMs = Math.max(0, ...jobs.map(({ server, startMs, durationMs }) => (server ? startMs + durationMs : 0)));
  if (spanMs === 0) return null;
  const rows = jobs.toSorted((a, b) => a.startMs - b.startMs || a.server.localeCompare(b.server));
  const pickedRow = rows.findIndex(({ index }) => index === picked);

  function pickAt({ clientY, currentTarget }: MouseEvent): void {
    const { top, height } = currentTarget.getBoundingClientRect();
    onPick(rows[Math.floor(((clientY - top) * rows.length) / height)]?.index ?? picked);
  }

  return (
    <figure className="flex flex-col gap-1 text-xs text-muted">
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the squares below pick the same jobs by keyboard */}
      <svg
        role="img"
        aria-label={t.drain(format.duration(spanMs))}
        viewBox={`0 0 1 ${rows.length}`}
        preserveAspectRatio="none"
        shapeRendering="crispEdges"
        height={Math.min(TALLEST_PX, TALLEST_ROW_PX * rows.length)}
        className="w-full cursor-pointer"
        onClick={pickAt}
      >
        {rows.map(({ index, server, atMs, startMs, durationMs, waits }, y) => (
          <g key={index}>
            {waits && (
              <rect
                x={atMs / spanMs}
                y={y}
                width={Math.min(1, (startMs - atMs) / spanMs)}
                height={1}
                className="fill-line-strong"
              />
            )}
            {server && (
              <rect
                x={startMs / spanMs}
                y={y}
                width={durationMs / spanMs}
                height={1}
                style={{ fill: colours.get(server) }}
              />
            )}
          </g>
        ))}
        <path
          d={`M0 ${pickedRow + 0.5}H1`}
          vectorEffect="non-scaling-stroke"
          strokeDasharray="3 3"
          className="stroke-ink"
        />
      </svg>
      <figcaption className="flex justify-between gap-2 border-t pt-0.5 tabular-nums">
        <span>0</span>
        <span className="flex items-center gap-1">
          <span className="size-2.5 rounded-xs bg-line-strong" />
          {t.waiting}
        </span>
        <span>{format.duration(spanMs)}</span>
      </figcaption>
    </figure>
  );
});
