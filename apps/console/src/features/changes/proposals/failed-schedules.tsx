import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { messages } from "./messages.ts";
import { activeProposalsQuery } from "./proposals-api.ts";

/** For the first page, since nobody looks in on a change that they believe was made overnight. */
export function FailedSchedules(): ReactNode {
  const t = useMessages(messages);
  return useQuery(activeProposalsQuery).data?.map(
    ({ id, title, failure, scheduled }) =>
      (failure || scheduled?.obstacle) && (
        <Callout
          key={id}
          tone="warning"
          title={failure ? t.notApplied(title) : t.willNotApply(title)}
          actions={
            <ButtonLink size="sm" to="/proposals/$id" params={{ id }}>
              {t.review}
            </ButtonLink>
          }
        >
          {(failure ?? scheduled?.obstacle)?.detail}
        </Callout>
      ),
  );
}
