import { lazy, type ReactNode, Suspense } from "react";
import { useQuestions } from "./questions.ts";
import "./tab.ts";

const ConflictDialog = lazy(async () => ({ default: (await import("./conflict-dialog.tsx")).ConflictDialog }));
const OverrideDialog = lazy(async () => ({ default: (await import("./override-dialog.tsx")).OverrideDialog }));

/** Puts the questions of every write to the person, whichever page the write began on. */
export function DraftDialogs(): ReactNode {
  const [first] = useQuestions();
  if (first === undefined) return null;
  return (
    <Suspense key={first.key}>
      {first.topic === "conflict" ? <ConflictDialog {...first.props} /> : <OverrideDialog {...first.props} />}
    </Suspense>
  );
}
