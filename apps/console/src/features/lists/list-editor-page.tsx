import { useQuery } from "@tanstack/react-query";
import { useParams, useSearch } from "@tanstack/react-router";
import type { NamedList } from "@usher/engine";
import { SearchX } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import { listsQuery } from "../../api/policy.ts";
import { useMessages } from "../../i18n/locale.ts";
import { ButtonLink } from "../../ui/button-link.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { Page } from "../../ui/page.tsx";
import { QueryState } from "../../ui/query-state.tsx";
import { useKeptDraft } from "../draft/kept-draft.ts";
import { proposalQuery } from "../proposals/proposals-api.ts";
import { draftFrom, listDraftSchema } from "./list-draft.ts";
import { ListEditor } from "./list-editor.tsx";
import { messages } from "./messages.ts";

/** A new list, a saved one, or with `?proposal=N&edit=ID` the version that a proposal holds. */
export function ListEditorPage(): ReactElement {
  const t = useMessages(messages);
  const { id } = useParams({ strict: false });
  const { proposal: proposalId, edit: editId } = useSearch({ strict: false });
  const lists = useQuery(listsQuery);
  const proposal = useQuery({ ...proposalQuery(proposalId ?? ""), enabled: proposalId !== undefined });
  const place = JSON.stringify(["list", id ?? editId, proposalId]);
  const hasDraft = useKeptDraft(place, listDraftSchema).value !== undefined;

  const edits = proposal.data?.edits.filter(({ kind }) => kind === "list");
  const proposed = edits?.find((edit) => edit.id === editId);
  const savedId = id ?? proposed?.renamedFrom ?? proposed?.id;
  const meta = lists.data?.meta.find((each) => each.id === savedId);
  const saved = lists.data?.lists.find((each) => each.id === savedId);
  // An amended edit keeps the version that it began from, so that a later save by someone else stays a conflict.
  const version = proposed ? edits?.find((edit) => edit.id === savedId)?.version : meta?.version;
  const initial = useMemo(
    () =>
      draftFrom(
        (proposed?.value as NamedList | undefined) ?? saved,
        saved && version ? { document: saved, version } : undefined,
      ),
    [proposed, saved, version],
  );

  const isFound = hasDraft || (proposalId === undefined ? id === undefined || saved : proposed);
  if (lists.data && isFound)
    return <ListEditor key={place} place={place} initial={initial} usedBy={meta?.usedBy ?? []} />;
  return (
    <Page title={t.title}>
      <QueryState<unknown> query={lists.data && proposalId !== undefined ? proposal : lists}>
        {() => (
          <EmptyState className="card" icon={SearchX} title={t.notFound(id ?? editId ?? "")}>
            <ButtonLink to="/lists">{t.allLists}</ButtonLink>
          </EmptyState>
        )}
      </QueryState>
    </Page>
  );
}
