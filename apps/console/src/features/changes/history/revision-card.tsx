import { Link } from "@tanstack/react-router";
import type { DescribedChange, HistoryEntry } from "@usher/server/contract";
import { Ellipsis, History, Undo2 } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { json } from "../../../api/client.ts";
import { policyApi } from "../../../api/policy.ts";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { Card } from "../../../ui/card.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { ChangeList, type DiffView, type MoreChanges } from "../../policy/preview/change-list.tsx";
import { messages } from "./messages.ts";
import type { RestoreTarget } from "./restore-dialog.tsx";

interface RevisionCardProps {
  entry: HistoryEntry;
  isLatest: boolean;
  /** The page shows one item, so the revision's other changes stay out of it. */
  isFiltered: boolean;
  view: DiffView;
  onRestore: (target: RestoreTarget) => void;
}

export function RevisionCard({ entry, isLatest, isFiltered, view, onRestore }: RevisionCardProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const canEdit = useCan("editor");
  const { revision, actor, at, action, restoredFrom, override, changeCount, proposal, approvedBy } = entry;
  const people = [
    proposal?.authors && t.writtenBy(proposal.authors.join(", ")),
    approvedBy?.length && t.approvedBy(approvedBy.join(", ")),
    proposal ? t.appliedBy(actor) : actor,
  ];

  const more: MoreChanges = {
    key: revision,
    total: changeCount,
    load: (offset, signal) =>
      json(
        policyApi.history[":revision"].$get(
          { param: { revision: `${revision}` }, query: { offset } },
          { init: { signal } },
        ),
      ),
  };

  function itemMenu({ kind, id, after }: DescribedChange): ReactNode {
    if (!canEdit || kind === "poolOrder") return null;
    const target = { revision, item: { kind, id } };
    return (
      <Menu trigger={<IconButton size="sm" icon={Ellipsis} label={t.restoreItem(id)} />}>
        <MenuItem icon={Undo2} description={t.undoChangeHelp} onAction={() => onRestore({ ...target, undo: true })}>
          {t.undoChange}
        </MenuItem>
        <MenuItem
          icon={History}
          description={t.restoreVersionHelp}
          onAction={() => onRestore(target)}
          isDisabled={!after || isLatest}
        >
          {t.restoreVersion}
        </MenuItem>
      </Menu>
    );
  }

  const actions = (
    <>
      {action !== "edit" && action !== "proposal" && (
        <Badge>{action === "restore" ? t.restoredFrom(restoredFrom ?? 0) : t.actions[action]}</Badge>
      )}
      {isLatest && <Badge tone="accent">{t.current}</Badge>}
      {canEdit && !isFiltered && (
        <Button
          size="sm"
          icon={isLatest ? Undo2 : History}
          onPress={() => onRestore(isLatest ? { revision, undo: true } : { revision })}
        >
          {isLatest ? t.rollBack : t.restoreSet}
        </Button>
      )}
    </>
  );

  return (
    <Card
      flush
      title={t.revision(revision)}
      description={
        <>
          {proposal && (
            <>
              <Link className="link" to="/proposals/$id" params={{ id: proposal.id }}>
                {t.proposal(proposal.title)}
              </Link>
              {" · "}
            </>
          )}
          <span className="font-medium text-ink">{people.filter(Boolean).join(" · ")}</span>
          {" · "}
          <time dateTime={at}>{format.dateTime(at)}</time>
        </>
      }
      actions={actions}
    >
      {override && (
        <Callout tone="warning" title={t.overridden(override.reason)} className="mx-4 mt-3">
          {override.unapproved && <p>{t.unapproved}</p>}
          {override.brokenChecks.length > 0 && <p>{t.broke(override.brokenChecks.join(", "))}</p>}
          {override.deniesEverything.length > 0 && <p>{t.denied(override.deniesEverything.join(", "))}</p>}
        </Callout>
      )}
      <ChangeList changes={entry.changes} view={view} more={isFiltered ? undefined : more} renderActions={itemMenu} />
    </Card>
  );
}
