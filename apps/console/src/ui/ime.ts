import type { KeyboardEvent } from "react";

/** Whether the key belongs to an input method. Safari ends the composition first, and tells only by key code 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.nativeEvent.isComposing || event.keyCode === 229;
}

/** For `onKeyDownCapture`: the keys that convert text must not submit a form, pick an option or close a dialog. */
export function keepKeysInComposition(event: KeyboardEvent): void {
  if (!isComposing(event)) return;
  event.stopPropagation();
  if (event.key === "Enter") event.preventDefault();
}
