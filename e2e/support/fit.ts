import type { Page } from "@playwright/test";

/** Runs in the page, so it can use nothing from outside itself. */
function findMisfits(): string[] {
  const CONTROLS = "a[href], button, input:not([type=hidden]), select, textarea, summary, [role=slider]";
  const SLACK_PX = 1;
  const scope = [...document.querySelectorAll("[role=dialog], [role=alertdialog]")].at(-1) ?? document.body;
  const lineage = (element: Element | null): Element[] => (element ? [element, ...lineage(element.parentElement)] : []);
  const isShown = (element: Element): boolean =>
    element.checkVisibility({ visibilityProperty: true }) &&
    // What is kept for screen readers sits in a box of one pixel.
    lineage(element).every((each) => each.clientWidth !== 1 || each.clientHeight !== 1);

  /** How far a box reaches past the window, or past what clips it. Text may be cut by an ellipsis, or scroll. */
  function overhang({ left, right }: DOMRect, parent: Element | null, isText: boolean): number {
    const beyond = (from: number, to: number): number => Math.max(from - left, right - to);
    for (const frame of lineage(parent)) {
      const { overflowX, textOverflow, position } = getComputedStyle(frame);
      if (overflowX !== "visible") {
        if (isText && (textOverflow === "ellipsis" || overflowX === "auto")) return 0;
        const edges = frame.getBoundingClientRect();
        if (beyond(edges.left, edges.right) > SLACK_PX) return beyond(edges.left, edges.right);
      }
      if (position === "fixed") break;
    }
    return beyond(0, document.documentElement.clientWidth);
  }

  const misfits = new Map<string, string>();
  function report(element: Element, fault: string, pixels: number): void {
    if (pixels <= SLACK_PX || !isShown(element)) return;
    const field = element as HTMLInputElement;
    const name = element.ariaLabel || field.labels?.[0]?.textContent || element.textContent || "";
    const region = element.closest("section, [role=dialog]")?.querySelector("h2, h3")?.textContent ?? "";
    // One line for a whole column of rows.
    const key = [fault, region, element.className, element.parentElement?.className].join();
    misfits.set(
      key,
      `${region.slice(0, 30)} > ${element.localName} "${name.slice(0, 30)}" ${fault} ${Math.round(pixels)} px`,
    );
  }

  for (const control of scope.querySelectorAll(CONTROLS)) {
    report(control, "is out of view by", overhang(control.getBoundingClientRect(), control.parentElement, false));
    const isNumber = control instanceof HTMLInputElement && /^[\d.,]+$/.test(control.value);
    if (isNumber || control.matches("button"))
      report(control, "is clipped by", control.scrollWidth - control.clientWidth);
  }
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const parent = texts.currentNode.parentElement as Element;
    range.selectNodeContents(texts.currentNode);
    const box = range.getBoundingClientRect();
    if (box.width > 0) report(parent, "has text cut off by", overhang(box, parent, true));
  }
  const { scrollWidth, clientWidth } = document.documentElement;
  return [...misfits.values(), ...(scrollWidth > clientWidth ? [`the page is ${scrollWidth} px wide`] : [])];
}

/** The controls and text of the page, or of its top dialog, that a window of this width cuts off. */
export async function misfitsAt(page: Page, width: number): Promise<string[]> {
  await page.setViewportSize({ width, height: 900 });
  // Charts and tables measure themselves, and are drawn again a frame later.
  for (let frame = 0; frame < 3; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
  return page.evaluate(findMisfits);
}
