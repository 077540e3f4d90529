import { useQuery } from "@tanstack/react-query";
import {
  DOCUMENT_SCHEMAS,
  type Edit,
  isBuiltIn,
  type Reservation,
  type Rule,
  type Validated,
  validate,
} from "@usher/engine";
import { type ReactElement, useMemo } from "react";
import { useForm } from "react-hook-form";
import { reservationsQuery, rulesQuery } from "../../../../api/policy.ts";
import { describePath } from "../../../../i18n/field-names.ts";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { ComboBox } from "../../../../ui/combo-box.tsx";
import { FormDialog } from "../../../../ui/form-dialog.tsx";
import { mistakeAt, resolverOf } from "../../../../ui/form-resolver.ts";
import { SegmentedControl } from "../../../../ui/segmented-control.tsx";
import { TextArea } from "../../../../ui/text-area.tsx";
import { useFormField } from "../../../../ui/use-form-field.ts";
import { messages } from "./messages.ts";

const WAYS = ["toggle", "paste"] as const;

interface DraftForm {
  way: (typeof WAYS)[number];
  id: string;
  text: string;
}

interface DraftDialogProps {
  onChoose: (edit: Edit) => void;
  onClose: () => void;
}

export function DraftDialog({ onChoose, onClose }: DraftDialogProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const rules = useQuery(rulesQuery).data?.rules;
  const reservations = useQuery(reservationsQuery).data?.reservations;
  const saved = useMemo(() => {
    const ruleIds = new Set(rules?.map(({ id }) => id));
    const nameOf = ({ id }: Reservation): string => (ruleIds.has(id) ? t.reservationNamed(id) : id);
    return new Map<string, Rule | Reservation>([
      ...(rules ?? []).filter(({ id }) => !isBuiltIn(id)).map((rule) => [rule.id, rule] as const),
      ...(reservations ?? []).map((reservation) => [nameOf(reservation), reservation] as const),
    ]);
  }, [rules, reservations, t]);
  const suggestions = useMemo(
    () => Array.from(saved, ([value, { enabled }]) => ({ value, description: enabled ? t.tryWithout : t.tryWith })),
    [saved, t],
  );

  function checkDocument(given: unknown, field: keyof DraftForm): Validated<Edit> {
    const kind = typeof given === "object" && given !== null && "seats" in given ? "reservation" : "rule";
    const checked = validate(DOCUMENT_SCHEMAS[kind], given, locale);
    if (checked.ok) return { ok: true, value: { kind, id: checked.value.id, value: checked.value } as Edit };
    return mistakeAt(
      field,
      checked.errors
        .map(({ path, message }) => `${describePath(path ? `${kind}.${path}` : kind, locale)}: ${message}`)
        .join(" "),
    );
  }

  function check({ way, id, text }: DraftForm): Validated<Edit> {
    if (way === "toggle") {
      const item = saved.get(id.trim());
      return item ? checkDocument({ ...item, enabled: !item.enabled }, "id") : mistakeAt("id", t.pickSaved);
    }
    try {
      return checkDocument(JSON.parse(text), "text");
    } catch (error) {
      return mistakeAt("text", t.notJson((error as SyntaxError).message));
    }
  }

  const form = useForm<DraftForm, unknown, Edit>({
    defaultValues: { way: "toggle", id: "", text: "" },
    resolver: resolverOf(check),
  });
  const way = useFormField(form, "way");
  const id = useFormField(form, "id");
  const text = useFormField(form, "text");
  return (
    <FormDialog form={form} title={t.compareTitle} action={t.compare} onSubmit={onChoose} onClose={onClose}>
      <p className="text-muted">{t.compareExplained}</p>
      <SegmentedControl
        label={t.compareTitle}
        className="self-start"
        value={way.value}
        onChange={(next) => form.reset({ ...form.getValues(), way: next })}
        options={WAYS.map((value) => ({ value, label: t.ways[value] }))}
      />
      {way.value === "toggle" ? (
        <ComboBox label={t.savedItem} suggestions={suggestions} {...id} />
      ) : (
        <TextArea label={t.draftJson} mono rows={10} {...text} />
      )}
    </FormDialog>
  );
}
