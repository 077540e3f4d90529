import { LIMITS } from "@usher/engine";

/** `stem` and `ending`, with `-2` and so on after it if that is taken. The stem is cut to fit. */
export function freeId(stem: string, taken: ReadonlySet<string>, ending = ""): string {
  for (let count = 1; ; count++) {
    const suffix = count === 1 ? ending : `${ending}-${count}`;
    const id = stem.slice(0, LIMITS.idLength - suffix.length) + suffix;
    if (!taken.has(id)) return id;
  }
}
