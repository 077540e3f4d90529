const SERIES_COUNT = 5;

/** The colour of the nth thing in a picture. The sixth of the theme is grey, and kept for what recedes. */
export function seriesColour(index: number): string {
  return `var(--color-series-${(index % SERIES_COUNT) + 1})`;
}
