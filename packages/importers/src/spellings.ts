/** Gives one spelling for names that differ only in case, as RLM's do: a known one, or else the first that it meets. */
export function speller(known: readonly string[] = []): (name: string) => string {
  const spellings = new Map(known.map((name) => [name.toLowerCase(), name]));
  return (name) => {
    const key = name.toLowerCase();
    if (!spellings.has(key)) spellings.set(key, name);
    return spellings.get(key) ?? name;
  };
}
