/** From the roomiest to the tightest; ui.css draws them. */
const LAYOUTS = ["plain", "wrapped", "listed"];

/** A table's `ref`. Where the table is wider than its box, long names wrap, and failing that each row becomes a list. */
export function fitTable(table: HTMLTableElement): () => void {
  const box = table.parentElement as HTMLElement;
  let boxWidth = 0;
  let step = 0;

  function fit(): void {
    // Trying a roomier layout for every new row could move the scroll position.
    if (box.clientWidth !== boxWidth) [boxWidth, step] = [box.clientWidth, 0];
    for (const cell of table.tHead?.rows[0]?.cells ?? []) {
      const heading = cell.querySelector(".sr-only") ? "" : cell.textContent;
      table.style.setProperty(`--heading-${cell.cellIndex + 1}`, JSON.stringify(heading ? `${heading}: ` : ""));
    }
    table.dataset.layout = LAYOUTS[step];
    while (table.offsetWidth > boxWidth && step < LAYOUTS.length - 1) table.dataset.layout = LAYOUTS[++step];
  }

  fit();
  // An observer must not resize what it watches within the same frame.
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  for (const element of [box, table]) observer.observe(element);
  return () => observer.disconnect();
}
