import { useNavigate } from "@tanstack/react-router";
import type { Check } from "@usher/engine";
import type { CheckResult, ItemMeta } from "@usher/server/contract";
import { CircleCheck, CircleX, Ellipsis, History, Pencil, Play, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { draftEdits } from "../../policy/draft/edits.ts";
import { saveWithUndo } from "../history/save-with-undo.ts";
import { messages } from "./messages.ts";

export interface ListedCheck {
  check: Check;
  meta: ItemMeta;
  result: CheckResult;
}

interface CheckRowProps extends ListedCheck {
  onDryRun: () => void;
  onEdit: () => void;
}

export function CheckRow({ check, meta, result, onDryRun, onEdit }: CheckRowProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat(check.timeZone);
  const navigate = useNavigate();
  const canEdit = useCan("editor");
  const { id } = check;

  function remove(): void {
    void saveWithUndo(draftEdits("check", { document: check, version: meta.version }, null), t.deleted(id));
  }

  return (
    <tr className="align-top">
      <td>
        <Badge tone={result.passed ? "success" : "danger"} icon={result.passed ? CircleCheck : CircleX}>
          {result.passed ? t.passing : t.failing}
        </Badge>
      </td>
      <th scope="row" className="md:w-1/4 wrap-anywhere">
        <span className="mr-2 font-medium">{id}</span>
        {meta.sample && <Badge>{t.sample}</Badge>}
        {check.description && <p className="text-xs text-muted">{check.description}</p>}
      </th>
      <td className="wrap-anywhere">
        {result.expected}
        <p className="text-xs text-muted">{t.askedAt(format.dateTime(check.start), format.timeZone)}</p>
      </td>
      <td className={result.passed ? "text-muted" : "font-medium text-danger"}>{result.actual}</td>
      <td className="row-actions">
        <div className="flex justify-end gap-1">
          <IconButton size="sm" icon={Play} label={t.openInDryRun} onPress={onDryRun} />
          <Menu trigger={<IconButton size="sm" icon={Ellipsis} label={t.actionsFor(id)} />}>
            <MenuItem icon={Pencil} isDisabled={!canEdit} onAction={onEdit}>
              {t.edit}
            </MenuItem>
            <MenuItem icon={History} onAction={() => navigate({ to: "/history", search: { kind: "check", id } })}>
              {t.history}
            </MenuItem>
            <MenuItem icon={Trash2} isDanger isDisabled={!canEdit} onAction={remove}>
              {t.delete}
            </MenuItem>
          </Menu>
        </div>
      </td>
    </tr>
  );
}
