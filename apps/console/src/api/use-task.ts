import { type QueryKey, skipToken, useQuery } from "@tanstack/react-query";
import type { TaskLine } from "@usher/server/contract";
import { currentLocale } from "../i18n/locale.ts";
import { ApiError } from "./api-error.ts";
import { messages } from "./messages.ts";
import { queryClient } from "./query-client.ts";

export const FOLLOW_HEADERS = { Accept: "application/x-ndjson" };

/** How far a long task has come. */
interface TaskState<Found = never> {
  /** It waits for others to finish. */
  isQueued: boolean;
  /** From 0 to 1. */
  progress: number;
  /** The parts of the answer that were sent ahead. */
  found: readonly Found[];
}

export interface Task<Answer, Found = never> extends TaskState<Found> {
  answer: Answer | undefined;
  error: Error | null;
  isCancelled: boolean;
  cancel(): void;
  restart(): void;
}

const BUSY_FOR_MS = 5000;
const NOT_STARTED: TaskState = { isQueued: false, progress: 0, found: [] };

/** Reads the lines of a route that was called with `FOLLOW_HEADERS`, up to its answer. */
export async function followTask<Answer, Found = never>(
  { body }: Pick<Response, "body">,
  onChange: (state: TaskState<Found>) => void,
): Promise<Answer> {
  const reader = (body as NonNullable<typeof body>).pipeThrough(new TextDecoderStream()).getReader();
  let state: TaskState<Found> = NOT_STARTED;
  for (let unfinished = ""; ; ) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined)
      throw new ApiError(0, { code: "Unreachable", detail: messages[currentLocale()].unreachable });
    const lines = value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    for (const line of lines.map((text) => JSON.parse(text) as TaskLine<Answer, Found>)) {
      if ("answer" in line) return line.answer;
      if ("problem" in line) {
        const { status } = line.problem;
        throw new ApiError(status, { ...line.problem }, status === 429 ? BUSY_FOR_MS : undefined);
      }
      state =
        "found" in line
          ? { ...state, found: [...state.found, line.found] }
          : { ...state, progress: line.progress, isQueued: line.queued ?? false };
      onChange(state);
    }
  }
}

/** Runs a long task and follows it. Leaving, or asking for another, closes its connection and so stops it. */
export function useTask<Answer, Found = never>(
  queryKey: QueryKey,
  start: (init: { signal: AbortSignal; headers: typeof FOLLOW_HEADERS }) => Promise<Pick<Response, "body">>,
  options: { staleTime?: number; gcTime?: number } = {},
): Task<Answer, Found> {
  // Beside the answer, so that every component that follows the task sees it, and none sees another task's.
  const stateKey = ["task-state", queryKey];
  const { data: state = NOT_STARTED } = useQuery<TaskState<Found>>({
    queryKey: stateKey,
    queryFn: skipToken,
    gcTime: 0,
  });
  const query = useQuery({
    queryKey,
    async queryFn({ signal }) {
      const show = (next: TaskState<Found>): void => void queryClient.setQueryData(stateKey, next);
      show(NOT_STARTED);
      return followTask<Answer, Found>(await start({ signal, headers: FOLLOW_HEADERS }), show);
    },
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    ...options,
  });
  return {
    ...state,
    // An answer from before a save is about another policy.
    answer: query.isFetching || query.isError ? undefined : query.data,
    error: query.isFetching ? null : query.error,
    isCancelled: query.isPending && query.fetchStatus === "idle",
    // Resetting would start it again, and cancelling alone would bring back the outdated answer.
    cancel: () =>
      void queryClient.cancelQueries({ queryKey }).then(() => queryClient.getQueryCache().find({ queryKey })?.reset()),
    restart: () => void query.refetch(),
  };
}
