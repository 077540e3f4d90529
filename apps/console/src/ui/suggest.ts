import type { Option } from "./options.tsx";

export type Suggestions = readonly (string | Option)[];

const MOST_SHOWN = 50;

/** The first suggestions that hold the text, whatever its case, each once. */
export function suggest(suggestions: Suggestions, text: string): Option[] {
  const wanted = text.trim().toLowerCase();
  const found = new Map<string, Option>();
  for (const suggestion of suggestions) {
    const option = typeof suggestion === "string" ? { value: suggestion } : suggestion;
    if (`${option.value}\n${option.label ?? ""}`.toLowerCase().includes(wanted)) found.set(option.value, option);
    if (found.size === MOST_SHOWN) break;
  }
  return [...found.values()];
}
