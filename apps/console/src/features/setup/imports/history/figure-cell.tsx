import type { ReactElement } from "react";

/** A stacked table shows no headings on a narrow screen, so there a figure carries its own. */
export function FigureCell({ label, children }: { label: string; children: string }): ReactElement {
  return (
    <td
      data-label={label}
      className="md:text-right max-md:before:mr-2 max-md:before:text-muted max-md:before:content-[attr(data-label)]"
    >
      {children}
    </td>
  );
}
