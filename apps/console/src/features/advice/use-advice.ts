import { useQuery } from "@tanstack/react-query";
import type { Renewal, SeatAdvice } from "@usher/advice";
import type { QUESTIONS, Topic } from "@usher/server/advice/questions.ts";
import type { SearchLine } from "@usher/server/advice/stream-search.ts";
import type { RuleAnswer } from "@usher/server/advice/tasks.ts";
import { useState } from "react";
import type * as z from "zod";
import { ApiError } from "../../api/api-error.ts";
import { API_ROOT, apiFetch } from "../../api/client.ts";
import { messages as apiMessages } from "../../api/messages.ts";
import { queryClient } from "../../api/query-client.ts";
import { currentLocale, useLocale } from "../../i18n/locale.ts";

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

export interface Search<Answer> {
  answer: Answer | undefined;
  error: Error | null;
  /** From 0 to 1. */
  progress: number;
  isCancelled: boolean;
  cancel(): void;
  restart(): void;
}

export function askAdvice<Asked extends Topic>(
  topic: Asked,
  { workloadId, demand }: Demand,
  question: Question<Asked>,
  init?: RequestInit,
): Promise<Response> {
  const url = `${API_ROOT}/advice/${topic}?${new URLSearchParams({ workload: workloadId })}`;
  return apiFetch(url, { ...init, method: "POST", body: JSON.stringify({ ...question, demand }) });
}

async function followSearch<Answer>(response: Response, onProgress: (share: number) => void): Promise<Answer> {
  const reader = (response.body as NonNullable<Response["body"]>).pipeThrough(new TextDecoderStream()).getReader();
  for (let unfinished = ""; ; ) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined)
      throw new ApiError(0, { code: "Unreachable", detail: apiMessages[currentLocale()].unreachable });
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() as string;
    for (const line of lines.map((text) => JSON.parse(text) as SearchLine<Answer>)) {
      if ("answer" in line) return line.answer;
      if ("problem" in line) throw new ApiError(line.problem.status, { ...line.problem });
      onProgress(line.progress);
    }
  }
}

/** Runs a search and follows it. Leaving, or asking something else, closes its connection and so stops it. */
export function useAdvice<Asked extends keyof Answers>(
  topic: Asked,
  demand: Demand,
  question: Question<Asked>,
): Search<Answers[Asked]> {
  const queryKey = ["advice", topic, demand, question, useLocale()];
  const [progress, setProgress] = useState(0);
  const query = useQuery({
    queryKey,
    async queryFn({ signal }) {
      setProgress(0);
      const response = await askAdvice(topic, demand, question, {
        signal,
        headers: { Accept: "application/x-ndjson" },
      });
      return followSearch<Answers[Asked]>(response, setProgress);
    },
    staleTime: 60_000,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  return {
    // An answer from before a save is about another policy.
    answer: query.isFetching || query.isError ? undefined : query.data,
    error: query.isFetching ? null : query.error,
    progress,
    isCancelled: query.isPending && query.fetchStatus === "idle",
    // Resetting would start it again, and cancelling alone would bring back the outdated answer.
    cancel: () =>
      void queryClient.cancelQueries({ queryKey }).then(() => queryClient.getQueryCache().find({ queryKey })?.reset()),
    restart: () => void query.refetch(),
  };
}
