import type { Objections } from "@usher/server/contract";
import { ApiError } from "../../../api/api-error.ts";
import { invalidatePolicy } from "../../../api/policy.ts";
import { randomKey } from "../../../api/random-key.ts";
import { currentLocale } from "../../../i18n/locale.ts";
import type { DraftEdit } from "./edits.ts";
import { messages } from "./messages.ts";
import { ask } from "./questions.ts";

/** What every write of the policy passes on to the server. */
export interface Attempt {
  query: { override?: string; covers?: string };
  headers: Record<string, string>;
}

export interface WriteOptions {
  /** Lets the person propose them instead, where approval is required. */
  edits?: readonly DraftEdit[];
  onProposed?: () => void;
}

const RETRY_AFTER_MS = [200, 800, 2000];

/** The keys of writes whose fate is unknown, by their edits, so that trying again asks after the same write. */
const unanswered = new Map<string, string>();

/** A proxy's error page says nothing of what the server did. */
function isAnswerLost(error: unknown): boolean {
  if (error instanceof ApiError) return error.status === 0 || (error.status >= 500 && error.code === "Unexpected");
  // The body broke off.
  return error instanceof TypeError || error instanceof SyntaxError;
}

/** The server takes a key once, and answers a repeat as it answered the first. */
export async function sendUntilAnswered<Result>(send: () => Promise<Result>): Promise<Result> {
  for (let tries = 0; ; tries++) {
    try {
      return await send();
    } catch (error) {
      if (!isAnswerLost(error)) throw error;
      const pauseMs = RETRY_AFTER_MS[tries];
      if (pauseMs === undefined)
        throw new ApiError(0, { code: "NoAnswer", detail: messages[currentLocale()].noAnswer });
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
  }
}

/** Runs a write, and again with a reason for as long as the server wants one. Undefined if the person goes back. */
export async function writePolicy<Result>(
  send: (attempt: Attempt) => Promise<Result>,
  { edits, onProposed }: WriteOptions = {},
): Promise<Result | undefined> {
  const identity = edits ? JSON.stringify(edits) : randomKey();
  const key = unanswered.get(identity) ?? randomKey();
  unanswered.delete(identity);
  let query: Attempt["query"] = {};
  for (;;) {
    try {
      const result = await sendUntilAnswered(() => send({ query, headers: { "Idempotency-Key": key } }));
      await invalidatePolicy();
      return result;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code === "NoAnswer") unanswered.set(identity, key);
      if (error.code !== "NeedsOverride" && error.code !== "NeedsApproval") throw error;
      const { covers, ...objections } = error.problem as unknown as Objections & { covers: string };
      const answer = await ask("override", { objections, needsApproval: error.code === "NeedsApproval", edits });
      if (answer === "proposed") onProposed?.();
      if (typeof answer !== "object") return undefined;
      query = { override: answer.reason, covers };
    }
  }
}
