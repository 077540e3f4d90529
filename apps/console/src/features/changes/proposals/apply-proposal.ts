import type { ProposalDetail } from "@usher/server/contract";
import { json } from "../../../api/client.ts";
import { asRead, proposalApi, thenReload } from "../../../api/proposals.ts";
import { writePolicy } from "../../policy/draft/write-policy.ts";

/** Now, or at an instant. Undefined if the person is asked for a reason and goes back. */
export function applyProposal(proposal: ProposalDetail, at?: string): Promise<ProposalDetail | undefined> {
  const param = { id: proposal.id };
  return thenReload(
    writePolicy(({ query, headers }) =>
      json(
        proposalApi.apply.$post(
          { param, query, json: { at } },
          { headers: { ...headers, ...asRead(proposal).headers } },
        ),
      ),
    ),
  );
}
