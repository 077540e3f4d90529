import { countOf } from "@usher/engine";

const en = {
  jobs: "Jobs",
  suggestions: "Suggestions",
  requestCount: (count: number): string => countOf(count, "request"),
};

const ja: typeof en = {
  jobs: "ジョブ数",
  suggestions: "候補",
  requestCount: (count) => `${count.toLocaleString("ja")} 件`,
};

/** The few words about history that the builder needs before the effect's panel has loaded. */
export const messages = { en, ja };
