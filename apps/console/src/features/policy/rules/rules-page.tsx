import { useQueries } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import { invalidatePolicy, poolsQuery, reservationsQuery, rulesQuery } from "../../../api/policy.ts";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { LoadingState } from "../../../ui/loading-state.tsx";
import { Page } from "../../../ui/page.tsx";
import { RemoveSamplesButton } from "../../changes/rules-as-code/remove-samples-button.tsx";
import { RulesAsCodeMenu } from "../../changes/rules-as-code/rules-as-code-menu.tsx";
import { FirstSteps } from "./first-steps.tsx";
import { listItems } from "./list-items.ts";
import { messages } from "./messages.ts";
import { RulesList } from "./rules-list.tsx";

export function RulesPage(): ReactElement {
  const t = useMessages(messages);
  const canEdit = useCan("editor");
  const [rules, reservations, inventory] = useQueries({ queries: [rulesQuery, reservationsQuery, poolsQuery] });
  const items = useMemo(
    () => rules.data && reservations.data && listItems(rules.data, reservations.data),
    [rules.data, reservations.data],
  );
  const pools = inventory.data?.pools;
  const hasSamples = Boolean(inventory.data?.samples.length || items?.some(({ meta }) => meta.sample));
  const error = rules.error ?? reservations.error ?? inventory.error;

  const actions = canEdit && (
    <>
      <ButtonLink to="/reservations/new" icon={Plus}>
        {t.newReservation}
      </ButtonLink>
      <ButtonLink to="/rules/new" icon={Plus} variant="primary">
        {t.newRule}
      </ButtonLink>
    </>
  );

  return (
    <Page
      title={t.title}
      description={t.description}
      actions={
        <>
          <RulesAsCodeMenu />
          {actions}
        </>
      }
    >
      {error && <ErrorState title={t.loadFailed} error={error} onRetry={invalidatePolicy} />}
      {items && pools ? (
        <>
          {canEdit && items.every(({ meta }) => meta.builtIn) && <FirstSteps />}
          {hasSamples && (
            <Callout tone="neutral" actions={<RemoveSamplesButton />}>
              {t.samplesNote}
            </Callout>
          )}
          <RulesList items={items} pools={pools} />
        </>
      ) : (
        !error && <LoadingState />
      )}
    </Page>
  );
}
