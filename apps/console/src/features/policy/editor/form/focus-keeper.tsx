import { type ReactElement, useEffect } from "react";
import { useEditorState } from "../state/editor-context.ts";

/** Within a field, the control that holds its value comes before any button. */
const CONTROLS = ["input, textarea", "select", "[aria-checked=true]", "button"];

/** Moves focus where the store asks, once the row is on the page, and speaks the store's announcements. */
export function FocusKeeper(): ReactElement {
  const focus = useEditorState((state) => state.focus);
  const announcement = useEditorState((state) => state.announcement);
  useEffect(() => {
    const field = focus && document.querySelector<HTMLElement>(`[data-field="${CSS.escape(focus.key)}"]`);
    if (!field) return;
    const control = CONTROLS.map((selector) => field.querySelector<HTMLElement>(selector)).find(Boolean) ?? field;
    control.focus({ preventScroll: true });
    control.scrollIntoView({ block: "nearest" });
  }, [focus]);
  return (
    <p role="status" className="sr-only">
      {announcement}
    </p>
  );
}
