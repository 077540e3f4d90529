import { type Draft, editsFromDraft } from "@usher/simulator";
import type { ReactElement } from "react";
import { CompareButton } from "./compare-button.tsx";

/** Until the editor has moved to `CompareButton`. */
export function CompareDraft(props: { draft: Omit<Draft, "replaces"> | undefined; replaces?: string }): ReactElement {
  return <CompareButton edits={props.draft && editsFromDraft({ ...props.draft, replaces: props.replaces })} />;
}
