import { useEffect, useRef, useState } from "react";
import type { PolicyResult, Preview } from "./preview.ts";

interface PreviewState {
  /** Those of the last preview that finished. */
  outcomes?: PolicyResult[];
  isStale: boolean;
  hasFailed: boolean;
}

/** Runs previews in a worker, so that typing never waits. A run that is overtaken is ended. */
export function usePreview(preview: Preview | undefined): PreviewState {
  const [finished, setFinished] = useState<{ preview: Preview; outcomes?: PolicyResult[] }>();
  const idle = useRef<Worker>(undefined);

  useEffect(() => {
    if (preview === undefined) return;
    const worker = idle.current ?? new Worker(new URL("./preview-worker.ts", import.meta.url), { type: "module" });
    idle.current = undefined;
    worker.onmessage = ({ data: outcomes }: MessageEvent<PolicyResult[]>): void => {
      idle.current = worker;
      setFinished({ preview, outcomes });
    };
    worker.onerror = (): void => setFinished({ preview });
    worker.postMessage(preview);
    return (): void => {
      if (idle.current !== worker) worker.terminate();
    };
  }, [preview]);

  useEffect(
    () => (): void => {
      idle.current?.terminate();
      idle.current = undefined;
    },
    [],
  );

  return {
    outcomes: finished?.outcomes,
    isStale: finished?.preview !== preview,
    hasFailed: finished !== undefined && finished.outcomes === undefined,
  };
}
