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

/** `say` writes a line above the bar. */
export async function withProgress<Advice>(
  search: (onProgress: OnProgress, say: (line: string) => void) => Advice | Promise<Advice>,
): Promise<Advice> {
  const bar = progressBar("Searching");
  function say(line: string): void {
    bar.clear();
    console.error(printable(line));
  }
  try {
    return await search(bar.update, say);
  } finally {
    bar.clear();
  }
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
