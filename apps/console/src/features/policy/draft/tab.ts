import { randomKey } from "../../../api/random-key.ts";

const ID_KEY = "usher.tab";

export function isTabOpen(id: string): boolean {
  return localStorage.getItem(`${ID_KEY}.${id}`) !== null;
}

// A duplicated tab inherits the session storage of one that is still open, and must not pass for it.
const inherited = sessionStorage.getItem(ID_KEY);

/** Names this tab across reloads. */
export const TAB_ID = inherited === null || isTabOpen(inherited) ? randomKey() : inherited;

function markOpen(): void {
  try {
    sessionStorage.setItem(ID_KEY, TAB_ID);
    localStorage.setItem(`${ID_KEY}.${TAB_ID}`, "");
  } catch {
    // Storage is full. Keeping a draft fails too, and says so.
  }
}

markOpen();
addEventListener("pageshow", markOpen);
addEventListener("pagehide", () => localStorage.removeItem(`${ID_KEY}.${TAB_ID}`));
