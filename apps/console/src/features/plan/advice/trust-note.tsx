import { adviceWording, type Trust } from "@usher/advice";
import { describeRecordedWaits } from "@usher/simulator";
import type { ReactElement } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Callout } from "../../../ui/callout.tsx";

const TONES = { good: "success", rough: "neutral", tooLittle: "warning" } as const;

export function TrustNote({ trust }: { trust: Trust }): ReactElement {
  const { levels, basis } = useMessages(adviceWording).trust;
  const locale = useLocale();
  const { level, requests, days, notes, waits } = trust;
  return (
    <Callout tone={TONES[level]} title={levels[level]}>
      <p>{[basis(requests, days), ...notes].join(" ")}</p>
      {waits && <p>{describeRecordedWaits(waits, locale)}</p>}
    </Callout>
  );
}
