import { queryOptions, useQuery } from "@tanstack/react-query";
import { applyEdits, type Edit, type NamedList, type Pool } from "@usher/engine";
import type { LiveRoutes, ProposalDetail } from "@usher/server/contract";
import { useMemo } from "react";
import { useStore } from "zustand";
import { createClient, json } from "../../../../api/client.ts";
import { listsQuery } from "../../../../api/policy.ts";
import { activeProposalsQuery, proposalQuery } from "../../../../api/proposals.ts";
import { queryClient } from "../../../../api/query-client.ts";
import { useProposal } from "../../draft/use-draft.ts";
import { describeSite, type Site } from "../review/site.ts";
import { idsQuery } from "../saving/stored-documents.ts";
import type { EditorStore } from "./editor-store.ts";

const api = createClient<LiveRoutes>();
const REFRESH_MS = 30_000;
const MOST_PROPOSALS_SEARCHED = 30;

/** The newest proposals under way that have a list. */
const listProposalsQuery = queryOptions({
  queryKey: ["proposals", "with-lists"],
  queryFn: async (): Promise<ProposalDetail[]> => {
    const active = (await queryClient.fetchQuery(activeProposalsQuery)).slice(0, MOST_PROPOSALS_SEARCHED);
    const proposals = await Promise.all(active.map(({ id }) => queryClient.fetchQuery(proposalQuery(id))));
    return proposals.filter(({ edits }) => edits.some(({ kind }) => kind === "list"));
  },
});

function byNewList(proposals: readonly ProposalDetail[], saved: readonly NamedList[]): Map<string, ProposalDetail> {
  const savedIds = new Set(saved.map(({ id }) => id));
  const added = (edit: Edit): boolean => edit.kind === "list" && edit.value !== null && !savedIds.has(edit.id);
  return new Map(
    proposals.flatMap((proposal) => proposal.edits.filter(added).map(({ id }) => [id, proposal] as const)),
  );
}

/**
 * With the load and health of this moment. Until it has loaded, nothing is suggested or warned of. The stored ids
 * are loaded only once the draft has an id that it was not opened with.
 */
export function useSite(store: EditorStore, proposalId: string | undefined): Site {
  const { data: pools } = useQuery({
    queryKey: ["editor", "pools"],
    queryFn: async (): Promise<Pool[]> => (await json(api.stats.$get())).pools,
    refetchInterval: REFRESH_MS,
  });
  const saved = useQuery(listsQuery).data?.lists;
  const { data: proposals } = useQuery({ ...listProposalsQuery, enabled: proposalId === undefined });
  const listProposals = useMemo(
    () => byNewList((proposalId === undefined && saved && proposals) || [], saved ?? []),
    [proposalId, proposals, saved],
  );
  const joined = useStore(store.state, ({ review }) =>
    review.outsideLists.map((id) => listProposals.get(id)).find(Boolean),
  );
  const proposal = useProposal(proposalId).data ?? joined;
  const hasNewId = useStore(store.history, ({ present }) => present.values.id !== present.seen?.document.id);
  const { data: ids } = useQuery({ ...idsQuery(store.draft.kind, proposal?.id), enabled: hasNewId });

  return useMemo(() => {
    const offered = Array.from(listProposals, ([id, { edits }]) =>
      edits.filter((edit) => edit.kind === "list" && edit.id === id),
    );
    const stored = { rules: [], reservations: [], checks: [], pools: pools ?? [], lists: saved ?? [] };
    const base = applyEdits(stored, proposal?.edits ?? offered.flat());
    return { ...describeSite(base.pools, saved && base.lists, ids), proposal, listProposals };
  }, [pools, saved, ids, proposal, listProposals]);
}
