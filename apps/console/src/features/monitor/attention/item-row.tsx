import type { AttentionItem } from "@usher/server/contract";
import { BellOff } from "lucide-react";
import { type ReactElement, useId } from "react";
import { json } from "../../../api/client.ts";
import { queryClient } from "../../../api/query-client.ts";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Button } from "../../../ui/button.tsx";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { toast, toastError } from "../../../ui/toast.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { attentionApi, attentionQuery } from "./attention-api.ts";
import { messages } from "./messages.ts";
import { toneOf } from "./tones.ts";

export function ItemRow({ code, subject, since, text, path, snooze }: AttentionItem): ReactElement {
  const t = useMessages(messages);
  const { dateTime } = useFormat();
  const canEdit = useCan("editor");
  const textId = useId();
  const [name, remedy] = t.codes[code];

  async function snoozeFor(hours: number): Promise<void> {
    const { queryKey } = attentionQuery;
    try {
      const list = await json(attentionApi.snooze.$post({ json: { code, subject, hours } }));
      await queryClient.cancelQueries({ queryKey });
      queryClient.setQueryData(queryKey, list);
      if (hours > 0) toast(t.wasSnoozed);
    } catch (error) {
      toastError(error);
      await queryClient.invalidateQueries({ queryKey });
    }
  }

  const trigger = (
    <Button size="sm" variant="ghost" icon={BellOff} aria-describedby={textId}>
      {t.snooze}
    </Button>
  );
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1.5 px-4 py-2.5">
      <span className="w-32 shrink-0">
        <Badge tone={snooze ? "neutral" : toneOf(code)}>{name}</Badge>
      </span>
      <div className="min-w-0 flex-1 basis-72">
        <p id={textId} className="wrap-anywhere">
          {text}
        </p>
        <p className="text-xs text-muted wrap-anywhere">
          {snooze ? t.snoozedUntil(dateTime(snooze.until), snooze.by) : t.since(dateTime(since))}
        </p>
      </div>
      <div className="flex items-center gap-1">
        <ButtonLink size="sm" to={path} href={path} aria-describedby={textId}>
          {remedy}
        </ButtonLink>
        {canEdit && snooze && (
          <Button size="sm" variant="ghost" aria-describedby={textId} onPress={() => snoozeFor(0)}>
            {t.wake}
          </Button>
        )}
        {canEdit && !snooze && (
          <Menu trigger={trigger}>
            {Object.entries(t.snoozeFor).map(([hours, label]) => (
              <MenuItem key={hours} onAction={() => snoozeFor(Number(hours))}>
                {label}
              </MenuItem>
            ))}
          </Menu>
        )}
      </div>
    </li>
  );
}
