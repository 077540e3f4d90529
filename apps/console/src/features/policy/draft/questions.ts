import type { Objections } from "@usher/server/contract";
import { create } from "zustand";
import type { Chooser, EditConflict } from "./conflicts.ts";
import type { DraftEdit } from "./edits.ts";

/** What a write may have to ask the person, and what they can answer. Going back is no answer. */
interface QuestionTypes {
  conflict: { asks: { conflicts: EditConflict[] }; answer: Chooser | "useTheirs" };
  override: {
    asks: { objections: Objections; needsApproval: boolean; edits?: readonly DraftEdit[] };
    answer: { reason: string } | "proposed";
  };
}

export type QuestionProps<Topic extends keyof QuestionTypes> = QuestionTypes[Topic]["asks"] & {
  onAnswer: (answer?: QuestionTypes[Topic]["answer"]) => void;
};

export type Question = {
  [Topic in keyof QuestionTypes]: { topic: Topic; key: number; props: QuestionProps<Topic> };
}[keyof QuestionTypes];

/** In the order asked: two quick toggles can both be refused, and each is owed an answer. */
export const useQuestions = create<Question[]>(() => []);

let lastKey = 0;

export function ask<Topic extends keyof QuestionTypes>(
  topic: Topic,
  asks: QuestionTypes[Topic]["asks"],
): Promise<QuestionTypes[Topic]["answer"] | undefined> {
  const key = ++lastKey;
  return new Promise((resolve) => {
    function onAnswer(answer?: QuestionTypes[Topic]["answer"]): void {
      useQuestions.setState((open) => open.filter((question) => question.key !== key), true);
      resolve(answer);
    }
    useQuestions.setState((open) => [...open, { topic, key, props: { ...asks, onAnswer } } as Question], true);
  });
}
