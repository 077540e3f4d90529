import { useQuery } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { poolsQuery } from "../../../api/policy.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Page } from "../../../ui/page.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { useProposal } from "../../policy/draft/use-draft.ts";
import { InventoryEditor } from "./inventory-editor.tsx";
import { messages } from "./messages.ts";

/** With `?proposal=N`, the inventory is seen and saved in that proposal. */
export function ServersPage(): ReactElement {
  const t = useMessages(messages);
  const { pool, proposal: proposalId } = useSearch({ from: "/app/servers" });
  const inventory = useQuery(poolsQuery);
  const proposal = useProposal(proposalId);
  if (inventory.data && (proposalId === undefined || proposal.data)) {
    return (
      <InventoryEditor key={proposalId} {...inventory.data} proposal={proposal.data} firstKey={pool}>
        <QueryState query={inventory}>{() => null}</QueryState>
      </InventoryEditor>
    );
  }
  return (
    <Page title={t.title} description={t.description}>
      <QueryState<unknown> query={inventory.data ? proposal : inventory}>{() => null}</QueryState>
    </Page>
  );
}
