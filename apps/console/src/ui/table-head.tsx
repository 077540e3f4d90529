import type { ReactElement } from "react";
import { useMessages } from "../i18n/locale.ts";
import { messages } from "./messages.ts";

/** The headings of a table whose last column holds each row's buttons. */
export function TableHead({ headings }: { headings: readonly string[] }): ReactElement {
  const t = useMessages(messages);
  return (
    <thead>
      <tr>
        {headings.map((heading) => (
          <th key={heading}>{heading}</th>
        ))}
        <th>
          <span className="sr-only">{t.actions}</span>
        </th>
      </tr>
    </thead>
  );
}
