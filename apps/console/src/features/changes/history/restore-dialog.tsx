import { DOCUMENT_KINDS, type DocumentKind } from "@usher/engine";
import { type ReactElement, useState } from "react";
import { json } from "../../../api/client.ts";
import { policyApi } from "../../../api/policy.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Callout } from "../../../ui/callout.tsx";
import { Checkbox } from "../../../ui/checkbox.tsx";
import { PreviewDialog } from "../../policy/preview/preview-dialog.tsx";
import { messages } from "./messages.ts";

export interface RestoreTarget {
  revision: number;
  /** Takes back what the revision did and nothing else. Otherwise things become as it left them. */
  undo?: true;
  /** Without one, the whole set. */
  item?: { kind: DocumentKind; id: string };
}

interface RestoreDialogProps {
  target: RestoreTarget;
  /** The latest revision on the page when the person chose. */
  seenRevision: number;
  onClose: () => void;
}

export function RestoreDialog({ target, seenRevision, onClose }: RestoreDialogProps): ReactElement {
  const t = useMessages(messages);
  const { revision, undo, item } = target;
  // Checks stay by default, so that today's judge the restored rules.
  const [kinds, setKinds] = useState<DocumentKind[]>(DOCUMENT_KINDS.filter((kind) => kind !== "check"));
  const isWholeSet = !undo && !item;
  const scope = isWholeSet ? { kinds } : { undo, item };
  const request = { param: { revision: String(revision) }, json: { ...scope, withLists: true } };
  const asksForLists = item ? item.kind === "list" : undo || kinds.includes("list");

  return (
    <PreviewDialog
      title={(undo ? t.undoTitle : t.restoreTitle)(revision, item?.id)}
      submitLabel={undo ? t.rollBack : t.restore}
      changeKey={request}
      load={(query, signal) =>
        json(policyApi.history[":revision"].preview.$post({ ...request, query }, { init: { signal } }))
      }
      recordAs={{ action: "restore", restoredFrom: undo ? revision - 1 : revision }}
      noteOn={({ revision: latest, conflicts, listUsers }) => (
        <>
          {!asksForLists && listUsers.length > 0 && (
            <Callout>{t.listsComeBack([...new Set(listUsers.map(({ list }) => list))].join(", "))}</Callout>
          )}
          {latest > seenRevision && (
            <Callout tone="warning" title={t.movedOn(seenRevision, latest)}>
              {undo ? t.laterChangesStay(revision) : t.laterChangesGo}
            </Callout>
          )}
          {conflicts.length > 0 && (
            <Callout tone="warning">{t.changedSince(conflicts.map(({ id }) => id).join(", "))}</Callout>
          )}
        </>
      )}
      onClose={onClose}
    >
      <p className="text-muted">{t.restoreHelp}</p>
      {isWholeSet && (
        <fieldset className="flex flex-wrap gap-x-5">
          <legend className="field-label mb-1">{t.whatToRestore}</legend>
          {DOCUMENT_KINDS.map((kind) => (
            <Checkbox
              key={kind}
              isSelected={kinds.includes(kind)}
              isDisabled={kinds.length === 1 && kinds.includes(kind)}
              onChange={(isOn) => setKinds(isOn ? [...kinds, kind] : kinds.filter((other) => other !== kind))}
            >
              {t.sections[kind]}
            </Checkbox>
          ))}
        </fieldset>
      )}
    </PreviewDialog>
  );
}
