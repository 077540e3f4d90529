import type { Review } from "@usher/server/contract";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { ObjectionList } from "../../policy/draft/objection-list.tsx";
import { messages } from "./messages.ts";

export function CheckResults({ review }: { review: Review }): ReactElement {
  const t = useMessages(messages);
  const { checks, brokenChecks, deniesEverything } = review;
  const broken = new Set(brokenChecks.map(({ id }) => id));
  const others = checks.filter(({ id }) => !broken.has(id));
  const failing = others.filter(({ passed }) => !passed).map(({ id }) => id);
  return (
    <>
      <ObjectionList brokenChecks={brokenChecks} deniesEverything={deniesEverything} />
      {failing.length > 0 && <p className="text-warning wrap-anywhere">{t.failAnyway(failing.join(", "))}</p>}
      <p className="text-muted">
        {checks.length === 0 ? t.noChecks : t.checksPass(others.length - failing.length, checks.length)}
      </p>
    </>
  );
}
