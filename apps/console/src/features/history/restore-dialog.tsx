import { KINDS, type Kind } from "@usher/server/policy/policy-set.ts";
import { type ReactElement, useState } from "react";
import { json } from "../../api/client.ts";
import { policyApi } from "../../api/policy.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Checkbox } from "../../ui/checkbox.tsx";
import { messages } from "./messages.ts";
import { PreviewDialog } from "./preview-dialog.tsx";

export interface RestoreTarget {
  revision: number;
  /** Without one, the whole set. */
  item?: { kind: Kind; id: string };
  /** Usually not, so that today's checks judge the restored rules. */
  withChecks?: boolean;
}

const api = policyApi.history[":revision"];

export function RestoreDialog({ target, onClose }: { target: RestoreTarget; onClose: () => void }): ReactElement {
  const t = useMessages(messages);
  const { revision, item, withChecks } = target;
  const [kinds, setKinds] = useState<Kind[]>(KINDS.filter((kind) => withChecks || kind !== "check"));
  const request = { param: { revision: String(revision) }, json: { kinds, item } };

  return (
    <PreviewDialog
      title={item ? t.restoreItemTitle(item.id, revision) : t.restoreTitle(revision)}
      submitLabel={t.restore}
      changeKey={request}
      load={(query, signal) => json(api.preview.$post({ ...request, query }, { init: { signal } }))}
      write={(precondition, override) =>
        json(api.restore.$post({ ...request, query: { override, limit: "0" } }, precondition))
      }
      onClose={onClose}
    >
      <p className="text-muted">{t.restoreHelp}</p>
      {!item && (
        <fieldset className="flex flex-wrap gap-x-5">
          <legend className="field-label mb-1">{t.whatToRestore}</legend>
          {KINDS.map((kind) => (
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
