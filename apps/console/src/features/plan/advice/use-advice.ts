import type { Renewal, SeatAdvice } from "@usher/advice";
import { MINUTE_MS } from "@usher/engine";
import type { QUESTIONS, RuleAnswer, Topic } from "@usher/server/contract";
import type * as z from "zod";
import { API_ROOT, apiFetch } from "../../../api/client.ts";
import { type Task, useTask } from "../../../api/use-task.ts";
import { useLocale } from "../../../i18n/locale.ts";

interface Answers {
  seats: SeatAdvice;
  pools: Renewal;
  rules: RuleAnswer;
}

type Question<Asked extends Topic> = z.input<(typeof QUESTIONS)[Asked]>;

/** Which jobs to replay. */
export interface Demand {
  workloadId: string;
  demand: number;
}

export type Search<Answer> = Task<Answer, unknown>;

export function askAdvice<Asked extends Topic>(
  topic: Asked,
  { workloadId, demand }: Demand,
  question: Question<Asked>,
  init?: RequestInit,
): Promise<Response> {
  const url = `${API_ROOT}/advice/${topic}?${new URLSearchParams({ workload: workloadId })}`;
  return apiFetch(url, { ...init, method: "POST", body: JSON.stringify({ ...question, demand }) });
}

export function useAdvice<Asked extends keyof Answers, Found = never>(
  topic: Asked,
  demand: Demand,
  question: Question<Asked>,
): Task<Answers[Asked], Found> {
  const queryKey = ["advice", topic, demand, question, useLocale()];
  return useTask(queryKey, (init) => askAdvice(topic, demand, question, init), { staleTime: MINUTE_MS });
}
