import { queryOptions } from "@tanstack/react-query";
import type { Proposal, ProposalDetail, ProposalRoutes, VersionedEdit } from "@usher/server/contract";
import { createClient, json } from "./client.ts";
import { ifMatch } from "./policy.ts";
import { queryClient } from "./query-client.ts";

export const proposalsApi = createClient<ProposalRoutes>().proposals;
export const proposalApi = proposalsApi[":id"];

const MOST_LISTED = "200";

/** Those that are neither applied nor closed. */
export const activeProposalsQuery = queryOptions({
  queryKey: ["proposals", "active"],
  queryFn: async () => (await json(proposalsApi.$get({ query: { state: "active", limit: MOST_LISTED } }))).proposals,
});

export function proposalQuery(id: string) {
  return queryOptions({
    queryKey: ["proposals", "one", id],
    queryFn: (): Promise<ProposalDetail> => json(proposalApi.$get({ param: { id } })),
  });
}

export function hasEnded({ state }: Proposal): boolean {
  return state === "applied" || state === "closed";
}

/** Makes a call count only for the version that the person has read. */
export function asRead({ version }: ProposalDetail): ReturnType<typeof ifMatch> {
  return ifMatch(`"${version}"`);
}

/** After a failure too, as that is often because the proposal has changed. */
export function thenReload<Result>(write: Promise<Result>): Promise<Result> {
  return write.finally(() => {
    void queryClient.invalidateQueries({ queryKey: ["live", "attention"] });
    return queryClient.invalidateQueries({ queryKey: ["proposals"] });
  });
}

type Amendment = { title?: string; description?: string; edits?: VersionedEdit[] };

export function putProposal(proposal: ProposalDetail, change: Amendment): Promise<ProposalDetail> {
  const { id, title, description, edits } = proposal;
  return json(proposalApi.$put({ param: { id }, json: { title, description, edits, ...change } }, asRead(proposal)));
}

export function amendProposal(proposal: ProposalDetail, change: Amendment): Promise<ProposalDetail> {
  return thenReload(putProposal(proposal, change));
}
