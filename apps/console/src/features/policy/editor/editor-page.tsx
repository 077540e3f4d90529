import { useQuery } from "@tanstack/react-query";
import { useParams, useSearch } from "@tanstack/react-router";
import { SearchX } from "lucide-react";
import type { ReactElement } from "react";
import { currentLocale, useMessages } from "../../../i18n/locale.ts";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { Page } from "../../../ui/page.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { keptDraft } from "../draft/kept-draft.ts";
import { rulesListLink } from "../rules/list-link.ts";
import { Editor } from "./editor.tsx";
import { messages } from "./messages.ts";
import { type Kind, type RuleDraft, toDraft } from "./model/rule-draft.ts";
import { keptRuleSchema } from "./saving/keeping.ts";
import { draftKeyOf, type Origin, openDraft } from "./saving/opening.ts";

/** A draft outlives the saved document that it was made from. */
async function openOrBlank(origin: Origin): Promise<RuleDraft | null> {
  const { value, others } = keptDraft(draftKeyOf(origin), keptRuleSchema).state.getState();
  return (await openDraft(origin, currentLocale())) ?? (value || others.length > 0 ? toDraft(origin.kind, {}) : null);
}

function EditorPage({ kind }: { kind: Kind }): ReactElement {
  const t = useMessages(messages);
  const { from, template, document, proposal, edit } = useSearch({ strict: false });
  const id = useParams({ strict: false }).id ?? edit;
  const origin = { kind, id, from, template, document, proposal };
  const draftKey = draftKeyOf(origin);
  // Loaded afresh on each visit, and never again during one.
  const query = useQuery({
    queryKey: ["editor", "opening", draftKey],
    queryFn: () => openOrBlank(origin),
    staleTime: "static",
    gcTime: 0,
  });
  if (query.data) return <Editor key={draftKey} origin={origin} start={query.data} />;
  const wanted = id ?? from;
  return (
    <Page title={id === undefined ? t[kind].newTitle : t[kind].viewTitle(id)}>
      <QueryState query={query}>
        {() => (
          <EmptyState icon={SearchX} title={t[kind].notFound(wanted ?? "")} description={t.notFoundHint}>
            <ButtonLink {...rulesListLink()}>{t.backToRules}</ButtonLink>
            <ButtonLink to="/history" search={{ kind, id: wanted }}>
              {t.history}
            </ButtonLink>
          </EmptyState>
        )}
      </QueryState>
    </Page>
  );
}

export const RuleEditorPage = (): ReactElement => <EditorPage kind="rule" />;
export const ReservationEditorPage = (): ReactElement => <EditorPage kind="reservation" />;
