import { useQuery } from "@tanstack/react-query";
import { useParams, useSearch } from "@tanstack/react-router";
import type { NamedList } from "@usher/engine";
import { SearchX } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import { listsQuery } from "../../../api/policy.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { Page } from "../../../ui/page.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { withProposed } from "../draft/edits.ts";
import { useKeptDraft } from "../draft/kept-draft.ts";
import { useProposal } from "../draft/use-draft.ts";
import { draftFrom, listDraftSchema, usersOf } from "./list-draft.ts";
import { ListEditor } from "./list-editor.tsx";
import { messages } from "./messages.ts";

/** A new list or a stored one. With `?proposal=N` it is seen and saved in that proposal. */
export function ListEditorPage(): ReactElement {
  const t = useMessages(messages);
  const { proposal: proposalId, edit } = useSearch({ strict: false });
  const id = useParams({ strict: false }).id ?? edit;
  const lists = useQuery(listsQuery);
  const proposal = useProposal(proposalId);
  const draftKey = JSON.stringify(["list", id, proposalId]);
  const hasDraft = useKeptDraft(draftKey, listDraftSchema).value !== undefined;

  const meta = lists.data?.meta.find((each) => each.id === id);
  const saved = lists.data?.lists.find((each) => each.id === id);
  const proposed = proposal.data?.edits;
  const initial = useMemo(() => {
    const stored = saved && meta ? [[saved.id, { document: saved, version: meta.version }] as const] : [];
    const seen = withProposed<NamedList>("list", stored, proposed).get(id ?? "");
    return draftFrom(seen?.document, seen);
  }, [id, saved, meta, proposed]);

  if (lists.data && (proposalId === undefined || proposal.data) && (hasDraft || id === undefined || initial.seen)) {
    const usedBy = usersOf(id, meta?.usedBy ?? [], proposed);
    return <ListEditor key={draftKey} draftKey={draftKey} initial={initial} proposal={proposal.data} usedBy={usedBy} />;
  }
  return (
    <Page title={t.title}>
      <QueryState<unknown> query={lists.data && proposalId !== undefined ? proposal : lists}>
        {() => (
          <EmptyState className="card" icon={SearchX} title={t.notFound(id ?? "")}>
            <ButtonLink to="/lists">{t.allLists}</ButtonLink>
          </EmptyState>
        )}
      </QueryState>
    </Page>
  );
}
