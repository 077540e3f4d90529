import { useMutation } from "@tanstack/react-query";
import type { ProposalDetail } from "@usher/server/contract";
import { CircleCheck } from "lucide-react";
import type { FormEvent, ReactElement } from "react";
import * as z from "zod";
import { proposalApi, thenReload } from "../../../api/proposals.ts";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Button } from "../../../ui/button.tsx";
import { Card } from "../../../ui/card.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { TextArea } from "../../../ui/text-area.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { useKeptDraft } from "../../policy/draft/kept-draft.ts";
import { messages } from "./messages.ts";

const commentSchema = z.string();

function CommentForm({ id }: { id: string }): ReactElement {
  const t = useMessages(messages);
  const { value: text = "", get, set } = useKeptDraft(`comment ${id}`, commentSchema);
  const post = useMutation({
    mutationFn: (sent: string) => thenReload(proposalApi.comments.$post({ param: { id }, json: { text: sent } })),
    onSuccess: (_, sent) => get() === sent && set(undefined),
  });

  function submit(event: FormEvent): void {
    event.preventDefault();
    post.mutate(text);
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-2">
      <TextArea label={t.yourComment} value={text} onChange={(typed) => set(typed || undefined)} />
      {post.isError && <ErrorState error={post.error} />}
      <Button type="submit" className="self-end" isDisabled={text.trim() === ""} isPending={post.isPending}>
        {t.comment}
      </Button>
    </form>
  );
}

/** Comments and approvals, the oldest first. */
export function Discussion({ proposal: { id, comments, approvals } }: { proposal: ProposalDetail }): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const entries = [...comments, ...approvals].sort((a, b) => a.at.localeCompare(b.at));
  return (
    <Card title={t.discussion}>
      {entries.length === 0 ? (
        <p className="text-muted">{t.noComments}</p>
      ) : (
        <ol className="flex flex-col gap-3">
          {entries.map((entry) => (
            <li key={`${entry.at} ${entry.by} ${"text" in entry}`} className="wrap-anywhere">
              <p className="text-xs text-muted">
                <span className="font-medium text-ink">{entry.by}</span> ·{" "}
                <time dateTime={entry.at}>{format.dateTime(entry.at)}</time>
              </p>
              {"text" in entry ? (
                <p className="whitespace-pre-wrap">{entry.text as string}</p>
              ) : (
                <Badge tone="success" icon={CircleCheck}>
                  {t.states.approved}
                </Badge>
              )}
            </li>
          ))}
        </ol>
      )}
      {useCan("editor") && <CommentForm id={id} />}
    </Card>
  );
}
