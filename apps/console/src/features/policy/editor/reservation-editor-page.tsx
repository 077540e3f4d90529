import type { ReactElement } from "react";
import { EditorPage } from "./editor-page.tsx";

export function ReservationEditorPage(): ReactElement {
  return <EditorPage kind="reservation" />;
}
