import type { Objections } from "@usher/server/contract";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Callout } from "../../../ui/callout.tsx";
import { messages } from "./messages.ts";

const MOST_SHOWN = 10;

/** Why a change needs an override; nothing where it needs none. */
export function ObjectionList({ brokenChecks, deniesEverything }: Objections): ReactElement {
  const t = useMessages(messages);
  return (
    <>
      {brokenChecks.length > 0 && (
        <Callout tone="warning" title={t.breaks(brokenChecks.length)}>
          <ul className="mt-1 flex flex-col gap-2">
            {brokenChecks.slice(0, MOST_SHOWN).map(({ id, expected, actual }) => (
              <li key={id}>
                <p className="font-medium">{id}</p>
                <p>{expected}</p>
                <p>
                  {t.withChange} <strong className="font-medium">{actual}</strong>
                </p>
              </li>
            ))}
            {brokenChecks.length > MOST_SHOWN && <li>{t.andMore(brokenChecks.length - MOST_SHOWN)}</li>}
          </ul>
        </Callout>
      )}
      {deniesEverything.length > 0 && (
        <Callout tone="warning" title={t.denies}>
          {t.deniesHelp(deniesEverything.slice(0, MOST_SHOWN).join(", "))}
        </Callout>
      )}
    </>
  );
}
