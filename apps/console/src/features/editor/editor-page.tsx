import { useQuery } from "@tanstack/react-query";
import { useParams, useSearch } from "@tanstack/react-router";
import { SearchX } from "lucide-react";
import type { ReactElement } from "react";
import { currentLocale, useMessages } from "../../i18n/locale.ts";
import { ButtonLink } from "../../ui/button-link.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { Page } from "../../ui/page.tsx";
import { QueryState } from "../../ui/query-state.tsx";
import type { Kind } from "./draft/draft.ts";
import { Editor } from "./editor.tsx";
import { messages } from "./messages.ts";
import { draftKeyOf, open } from "./saving/opening.ts";

export function EditorPage({ kind }: { kind: Kind }): ReactElement {
  const t = useMessages(messages);
  const { id } = useParams({ strict: false });
  const { from, template } = useSearch({ strict: false });
  const origin = { kind, id, from, template };
  const key = draftKeyOf(origin);
  // Loaded afresh on each visit, and never again during one.
  const query = useQuery({
    queryKey: ["editor", "opening", key],
    queryFn: () => open(origin, currentLocale()),
    staleTime: "static",
    gcTime: 0,
  });
  if (query.data) return <Editor key={key} origin={origin} opening={query.data} />;
  return (
    <Page title={id === undefined ? t[kind].newTitle : t[kind].viewTitle(id)}>
      <QueryState query={query}>
        {() => (
          <EmptyState icon={SearchX} title={t[kind].notFound(id ?? from ?? "")} description={t.notFoundHint}>
            <ButtonLink to="/">{t.backToRules}</ButtonLink>
            <ButtonLink to="/history" search={{ kind, id: id ?? from }}>
              {t.history}
            </ButtonLink>
          </EmptyState>
        )}
      </QueryState>
    </Page>
  );
}
