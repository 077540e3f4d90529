import type { Objections } from "@usher/server/contract";
import { create } from "zustand";
import type { Chooser, Contest } from "./conflicts.ts";
import type { DraftEdit } from "./edits.ts";

/** What a write may have to ask the person, and what they can answer. Going back is no answer. */
interface Exchanges {
  conflict: { asks: { contests: Contest[] }; answer: Chooser | "useTheirs" };
  override: {
    asks: { objections: Objections; needsApproval: boolean; edits?: readonly DraftEdit[] };
    answer: { reason: string } | "proposed";
  };
}

export type QuestionProps<Topic extends keyof Exchanges> = Exchanges[Topic]["asks"] & {
  onAnswer: (answer?: Exchanges[Topic]["answer"]) => void;
};

export type Question = {
  [Topic in keyof Exchanges]: { topic: Topic; key: number; props: QuestionProps<Topic> };
}[keyof Exchanges];

/** In the order asked: two quick toggles can both be refused, and each is owed an answer. */
export const useQuestions = create<Question[]>(() => []);

let lastKey = 0;

export function ask<Topic extends keyof Exchanges>(
  topic: Topic,
  asks: Exchanges[Topic]["asks"],
): Promise<Exchanges[Topic]["answer"] | undefined> {
  const key = ++lastKey;
  return new Promise((resolve) => {
    function onAnswer(answer?: Exchanges[Topic]["answer"]): void {
      useQuestions.setState((open) => open.filter((question) => question.key !== key), true);
      resolve(answer);
    }
    useQuestions.setState((open) => [...open, { topic, key, props: { ...asks, onAnswer } } as Question], true);
  });
}
