import { adviceWording, type OnProgress, type Trust } from "@usher/advice";
import { describeRecordedWaits } from "@usher/simulator";
import { printable } from "../output/print.ts";
import { progressBar } from "../output/progress.ts";
import type { AdviseFlags } from "./flags.ts";

export function describeTrust({ level, requests, days, notes, waits }: Trust): string {
  const { levels, basis } = adviceWording.en.trust;
  return [`${levels[level]}. ${basis(requests, days)}`, ...notes, ...(waits ? [describeRecordedWaits(waits)] : [])]
    .map(printable)
    .join("\n");
}

export function withProgress<Advice>(search: (onProgress: OnProgress) => Advice): Advice {
  const bar = progressBar("Searching");
  const advice = search(bar.update);
  bar.clear();
  return advice;
}

/** Prints the advice's paragraphs, or with too little to go on only that. */
export function printAdvice<Advice extends { trust: Trust }>(
  { json }: AdviseFlags,
  advice: Advice,
  describe: (advice: Advice) => string[],
): void {
  const paragraphs = json || advice.trust.level === "tooLittle" ? [] : describe(advice);
  console.log(json ? JSON.stringify(advice) : [...paragraphs, describeTrust(advice.trust)].join("\n\n"));
}
