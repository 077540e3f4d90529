export interface Progress {
  /** Takes the share that is done, from 0 to 1. */
  update(share: number): void;
  clear(): void;
}

const WIDTH = 30;
const CLEAR_LINE = "\r\u001b[K";

/** A bar on standard error, if that is a terminal. It uses no timer, so work that never yields can drive it. */
export function progressBar(
  label: string,
  stream: Pick<NodeJS.WriteStream, "isTTY" | "write"> = process.stderr,
): Progress {
  let shown: number | undefined;
  return {
    update(share: number): void {
      const percent = Math.floor(share * 100);
      if (!stream.isTTY || percent === shown) return;
      shown = percent;
      stream.write(`${CLEAR_LINE}${label} ${"█".repeat(Math.round(share * WIDTH)).padEnd(WIDTH, "░")} ${percent}%`);
    },
    clear(): void {
      if (shown !== undefined) stream.write(CLEAR_LINE);
      shown = undefined;
    },
  };
}
