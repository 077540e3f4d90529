import { Link } from "@tanstack/react-router";
import { groupBy } from "@usher/engine";
import type { HeldBack } from "@usher/importers/options";
import type { ExportAnswer } from "@usher/server/contract";
import { Download } from "lucide-react";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { Card } from "../../../ui/card.tsx";
import { download } from "../../../ui/download.ts";
import { Paged } from "../../../ui/paged.tsx";
import { toastError } from "../../../ui/toast.tsx";
import { FileDiff } from "./file-diff.tsx";
import { messages } from "./messages.ts";

function NewlyRefused({ answer: { newlyRefused, recent } }: { answer: ExportAnswer }): ReactElement {
  const t = useMessages(messages);
  const byUser = [...groupBy(newlyRefused, ({ user }) => user)];
  if (recent.users === 0) return <Callout tone="neutral">{t.noRecentUse(recent.days)}</Callout>;
  if (byUser.length === 0) return <Callout tone="success">{t.noneRefused(recent.users, recent.days)}</Callout>;
  return (
    <Callout tone="danger" title={t.refused(byUser.length, recent.days)}>
      <Paged items={byUser} first={10}>
        {(shown) => (
          <ul>
            {shown.map(([user, uses]) => (
              <li key={user}>
                <span className="font-medium">{user}</span>:{" "}
                {uses
                  .map(({ feature, seats, limit }) =>
                    limit === undefined ? feature : `${feature} (${t.beyond(limit, seats)})`,
                  )
                  .join(", ")}
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </Callout>
  );
}

function LeftOut({ answer: { left } }: { answer: ExportAnswer }): ReactElement {
  const t = useMessages(messages);
  return (
    <Callout tone="warning" title={t.left}>
      <Paged items={left} first={10}>
        {(shown) => (
          <ul>
            {shown.map(({ kind, id, reason }) => (
              <li key={`${kind} ${id}`}>
                <Link to={`/${kind}s/edit/$id`} params={{ id }} className="font-medium underline">
                  {id}
                </Link>
                : {reason}
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </Callout>
  );
}

/** What the rules make of the file, and whom that would stop. */
export function WrittenFile({
  answer,
  held,
  name,
}: {
  answer: ExportAnswer;
  held: HeldBack;
  name: string;
}): ReactElement {
  const t = useMessages(messages);
  function save(): void {
    try {
      download(name, held.restore(answer.text), "application/octet-stream");
    } catch (error) {
      toastError(error as Error);
    }
  }
  const button = (
    <Button variant="primary" icon={Download} onPress={save}>
      {t.download}
    </Button>
  );
  return (
    <>
      {answer.changed ? <NewlyRefused answer={answer} /> : <Callout tone="success">{t.agrees}</Callout>}
      {answer.left.length > 0 && <LeftOut answer={answer} />}
      {answer.changed && (
        <Card flush title={name} description={`${t.reread[answer.manager]} ${t.untried}`} actions={button}>
          <FileDiff before={held.text} after={answer.text} />
        </Card>
      )}
    </>
  );
}
