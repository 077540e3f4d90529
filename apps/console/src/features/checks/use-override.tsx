import type { Objections } from "@usher/server/policy/override.ts";
import { lazy, type ReactNode, Suspense, useCallback, useState } from "react";
import { ApiError } from "../../api/api-error.ts";
import type { OverrideDialogProps } from "./override-dialog.tsx";

const OverrideDialog = lazy(async () => ({ default: (await import("./override-dialog.tsx")).OverrideDialog }));

export interface OverrideFlow {
  /** Runs a write, and again with a reason if the server wants one. Gives `undefined` if the person goes back. */
  withOverride<Result>(write: (override?: string) => Promise<Result>): Promise<Result | undefined>;
  /** To be rendered by the caller. */
  overrideDialog: ReactNode;
}

export function useOverride(): OverrideFlow {
  // Two quick toggles can both be refused, and each is owed an answer.
  const [questions, setQuestions] = useState<(OverrideDialogProps & { key: number })[]>([]);

  const withOverride: OverrideFlow["withOverride"] = useCallback(async (write) => {
    try {
      return await write();
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "NeedsOverride")) throw error;
      const objections = error.problem as unknown as Objections;
      const reason = await new Promise<string | undefined>((onAnswer) =>
        setQuestions((open) => [...open, { objections, onAnswer, key: (open.at(-1)?.key ?? 0) + 1 }]),
      );
      setQuestions((open) => open.filter((question) => question.objections !== objections));
      return reason === undefined ? undefined : write(reason);
    }
  }, []);

  const [first] = questions;
  return {
    withOverride,
    overrideDialog: first && (
      <Suspense>
        <OverrideDialog key={first.key} objections={first.objections} onAnswer={first.onAnswer} />
      </Suspense>
    ),
  };
}
