import type { ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { Paged } from "../../../ui/paged.tsx";
import { useExpiryFindings } from "../findings/use-saved-findings.ts";
import { messages } from "./messages.ts";

const FIRST_SHOWN = 3;

/** Seats that expire soon may concern no rule in particular, so a badge on a row is not enough. */
export function ExpiryNotices(): ReactNode {
  const t = useMessages(messages);
  const findings = useExpiryFindings();
  if (findings.length === 0) return null;
  const link = (
    <ButtonLink size="sm" to="/servers">
      {t.openServers}
    </ButtonLink>
  );
  return (
    <Callout tone="warning" actions={link}>
      <Paged items={findings} first={FIRST_SHOWN}>
        {(shown) => shown.map(({ message }) => <p key={message}>{message}</p>)}
      </Paged>
    </Callout>
  );
}
