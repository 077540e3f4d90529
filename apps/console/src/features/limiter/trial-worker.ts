import { runTrial, type Trial } from "./trial.ts";

addEventListener("message", ({ data }: MessageEvent<Trial>) => postMessage(runTrial(data)));
