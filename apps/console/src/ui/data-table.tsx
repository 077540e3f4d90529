import type { ReactElement, ReactNode } from "react";
import { useMessages } from "../i18n/locale.ts";
import { cx } from "./cx.ts";
import { fitTable } from "./fit-table.ts";
import { messages } from "./messages.ts";
import { Paged } from "./paged.tsx";

type Heading = string | { label: string; className: string };

export function numeric(label: string): Heading {
  return { label, className: "text-right" };
}

interface DataTableProps<Row> {
  label?: string;
  headings: readonly Heading[];
  /** Adds a last column, for each row's buttons. */
  hasButtons?: boolean;
  /** On a narrow screen, each row becomes a block. */
  isStacked?: boolean;
  isBusy?: boolean;
  className?: string;
  rows: readonly Row[];
  /** Shows only so many rows until more are asked for. */
  first?: number;
  children: (row: Row, index: number) => ReactNode;
}

export function DataTable<Row>({ rows, first, children, ...props }: DataTableProps<Row>): ReactElement {
  const t = useMessages(messages);
  const headings = props.headings.map((heading) =>
    typeof heading === "string" ? { label: heading, className: undefined } : heading,
  );
  const table = (shown: readonly Row[]): ReactElement => (
    <table
      ref={fitTable}
      aria-label={props.label}
      aria-busy={props.isBusy}
      className={cx("data-table", props.isStacked && "data-table-stacked", props.className)}
    >
      <thead>
        <tr className="align-bottom">
          {headings.map(({ label, className }) => (
            <th key={label} className={className}>
              {label}
            </th>
          ))}
          {props.hasButtons && (
            <th className="w-0">
              <span className="sr-only">{t.actions}</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>{shown.map(children)}</tbody>
    </table>
  );
  return first === undefined ? (
    table(rows)
  ) : (
    <Paged items={rows} first={first}>
      {table}
    </Paged>
  );
}
