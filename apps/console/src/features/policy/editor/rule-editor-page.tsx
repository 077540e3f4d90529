import type { ReactElement } from "react";
import { EditorPage } from "./editor-page.tsx";

export function RuleEditorPage(): ReactElement {
  return <EditorPage kind="rule" />;
}
