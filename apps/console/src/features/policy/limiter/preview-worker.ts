import { type Preview, runPreview } from "./preview.ts";

addEventListener("message", ({ data }: MessageEvent<Preview>) => postMessage(runPreview(data)));
