import { findCaveats, type Report } from "@usher/simulator";
import type { ReactElement } from "react";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { ButtonLink } from "../../../../ui/button-link.tsx";
import { Callout } from "../../../../ui/callout.tsx";
import { messages } from "./messages.ts";

/** What the reader must know before trusting the figures. */
export function Caveats({ report }: { report: Report }): ReactElement {
  const t = useMessages(messages);
  const caveats = findCaveats(report, useLocale());
  const notes = caveats.filter(({ isWarning }) => !isWarning).map(({ text }) => text);
  const toServers = (
    <ButtonLink size="sm" to="/servers">
      {t.openServers}
    </ButtonLink>
  );
  return (
    <>
      {caveats
        .filter(({ isWarning }) => isWarning)
        .map(({ code, text }) => (
          <Callout key={code} tone="warning" actions={code === "unknownPools" && toServers}>
            {text}
          </Callout>
        ))}
      {notes.length > 0 && <Callout tone="neutral">{notes.join(" ")}</Callout>}
    </>
  );
}
