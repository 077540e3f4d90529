import type { ReactNode } from "react";
import { onDemand } from "../../../ui/on-demand.tsx";
import { useQuestions } from "./questions.ts";
import "./tab.ts";

/** A question that cannot be shown must not leave its write waiting. */
function goBack(error: unknown): never {
  useQuestions.getState()[0]?.props.onAnswer();
  throw error;
}

const ConflictDialog = onDemand(async () => (await import("./conflict-dialog.tsx").catch(goBack)).ConflictDialog);
const OverrideDialog = onDemand(async () => (await import("./override-dialog.tsx").catch(goBack)).OverrideDialog);

/** Puts the questions of every write to the person, whichever page the write began on. */
export function DraftDialogs(): ReactNode {
  const [first] = useQuestions();
  if (first === undefined) return null;
  const { key, topic, props } = first;
  return topic === "conflict" ? <ConflictDialog key={key} {...props} /> : <OverrideDialog key={key} {...props} />;
}
