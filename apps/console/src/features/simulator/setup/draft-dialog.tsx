import { useQuery } from "@tanstack/react-query";
import { isBuiltIn, type Reservation, type Rule, validate } from "@usher/engine";
import { type Draft, draftSchema } from "@usher/simulator";
import { type ReactElement, useMemo, useState } from "react";
import { reservationsQuery, rulesQuery } from "../../../api/policy.ts";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { ComboBox } from "../../../ui/combo-box.tsx";
import { SegmentedControl } from "../../../ui/segmented-control.tsx";
import { TextArea } from "../../../ui/text-area.tsx";
import { FormDialog, invalid } from "./form-dialog.tsx";
import { messages } from "./messages.ts";

const WAYS = ["toggle", "paste"] as const;

interface DraftDialogProps {
  onChoose: (draft: Draft) => void;
  onClose: () => void;
}

export function DraftDialog({ onChoose, onClose }: DraftDialogProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const rules = useQuery(rulesQuery).data?.rules;
  const reservations = useQuery(reservationsQuery).data?.reservations;
  const [way, setWay] = useState<(typeof WAYS)[number]>("toggle");
  const [id, setId] = useState("");
  const [text, setText] = useState("");
  const saved = useMemo(
    () =>
      new Map<string, Rule | Reservation>(
        [...(rules ?? []), ...(reservations ?? [])]
          .filter((item) => !isBuiltIn(item.id))
          .map((item) => [item.id, item]),
      ),
    [rules, reservations],
  );
  const suggestions = useMemo(
    () =>
      Array.from(saved.values(), (item) => ({ value: item.id, description: item.enabled ? t.tryWithout : t.tryWith })),
    [saved, t],
  );

  function document(): unknown {
    if (way === "paste") return JSON.parse(text);
    const item = saved.get(id.trim());
    if (item === undefined) throw invalid([{ path: "id", message: t.pickSaved }]);
    return { ...item, enabled: !item.enabled };
  }

  async function choose(): Promise<void> {
    const given = document();
    const kind = typeof given === "object" && given !== null && "seats" in given ? "reservation" : "rule";
    const checked = validate(draftSchema, { [kind]: given }, locale);
    if (checked.ok) return onChoose(checked.value);
    const message = checked.errors.map((error) => `${error.path}: ${error.message}`).join(" ");
    throw invalid([{ path: "text", message }]);
  }

  return (
    <FormDialog title={t.compareTitle} action={t.compare} onSubmit={choose} onClose={onClose}>
      {(errorAt) => (
        <>
          <p className="text-muted">{t.compareExplained}</p>
          <SegmentedControl
            label={t.compareTitle}
            className="self-start"
            value={way}
            onChange={setWay}
            options={WAYS.map((value) => ({ value, label: t.ways[value] }))}
          />
          {way === "toggle" ? (
            <ComboBox label={t.savedItem} value={id} onChange={setId} suggestions={suggestions} error={errorAt("id")} />
          ) : (
            <TextArea label={t.draftJson} mono rows={10} value={text} onChange={setText} error={errorAt("text")} />
          )}
        </>
      )}
    </FormDialog>
  );
}
