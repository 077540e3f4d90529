import { adviceWording, type OnProgress, type Trust } from "@usher/advice";
import { describeRecordedWaits } from "@usher/simulator";
import { progressBar } from "../output/progress.ts";
import type { AdviseFlags } from "./flags.ts";

function describeTrust({ level, requests, days, notes, waits }: Trust): string {
  const { levels, basis } = adviceWording.en.trust;
  return [
    `${levels[level]}. ${basis(requests, days)}`,
    ...notes,
    ...(waits ? [describeRecordedWaits(waits)] : []),
  ].join("\n");
}

/** Runs a search and prints its paragraphs, or with too little to go on only that. */
export function answer<Advice extends { trust: Trust }>(
  { json }: AdviseFlags,
  search: (onProgress: OnProgress) => Advice,
  describe: (advice: Advice) => string[],
): void {
  const bar = progressBar("Searching");
  const advice = search(bar.update);
  bar.clear();
  const paragraphs = json || advice.trust.level === "tooLittle" ? [] : describe(advice);
  console.log(json ? JSON.stringify(advice) : [...paragraphs, describeTrust(advice.trust)].join("\n\n"));
}
