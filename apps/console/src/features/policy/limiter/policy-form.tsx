import {
  CATEGORIES,
  type Category,
  DEFAULT_WAIT_MS,
  describeLimits,
  describeShare,
  MAX_DAEMONS,
  resolveLimits,
} from "@usher/limiter";
import type { ReactElement } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Card } from "../../../ui/card.tsx";
import { ChipsField } from "../../../ui/chips-field.tsx";
import { NumberField } from "../../../ui/number-field.tsx";
import { messages } from "./messages.ts";
import type { FormErrors, SettingsForm } from "./settings-form.ts";

interface FormProps {
  draft: SettingsForm;
  errors: FormErrors;
  onChange: (change: Partial<SettingsForm>) => void;
}

/** As the sentence reads. */
const FIELD_ORDER = ["nominal", "throttle", "max"] as const;

export function PolicyForm(props: FormProps): ReactElement {
  const t = useMessages(messages);
  return (
    <Card title={t.policy} description={t.policyHelp}>
      {CATEGORIES.map((category) => (
        <CategoryFields key={category} category={category} {...props} />
      ))}
    </Card>
  );
}

function CategoryFields({ category, draft, errors, onChange }: FormProps & { category: Category }): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const stated = draft.policy[category];
  const limits = resolveLimits(stated);
  const isValid = FIELD_ORDER.every((attribute) => !errors[`${category}.${attribute}`]);
  const daemons = errors.daemons ? 1 : (draft.daemons ?? 1);
  return (
    <fieldset className="flex min-w-0 flex-col gap-2 not-first:mt-2">
      <legend className="mb-1">
        <span className="font-mono font-semibold">{category}</span>{" "}
        <span className="ml-1 text-xs text-muted">{t.categories[category]}</span>
      </legend>
      <div className="grid grid-cols-1 items-start min-[30rem]:grid-cols-3 gap-3">
        {FIELD_ORDER.map((attribute) => (
          <NumberField
            key={attribute}
            label={t.attributes[attribute]}
            min={1}
            value={stated?.[attribute]}
            placeholder={t.byDefault(limits[attribute] || resolveLimits()[attribute])}
            error={errors[`${category}.${attribute}`]}
            onChange={(value) =>
              onChange({ policy: { ...draft.policy, [category]: { ...stated, [attribute]: value ?? undefined } } })
            }
          />
        ))}
      </div>
      <div className="rounded-md bg-sunken px-3 py-1.5">
        <p>{isValid ? describeLimits(category, limits, locale) : t.fixFields}</p>
        {isValid && daemons > 1 && <p className="text-xs text-muted">{describeShare(limits, daemons, locale)}</p>}
      </div>
    </fieldset>
  );
}

export function ClusterForm({ draft, errors, onChange }: FormProps): ReactElement {
  const t = useMessages(messages);
  const fields = [
    { name: "daemons", label: t.daemons, placeholder: t.byDefault(1), max: MAX_DAEMONS },
    { name: "waitMs", label: t.waitMs, placeholder: t.byDefault(DEFAULT_WAIT_MS) },
    { name: "maxConcurrentQuery", label: "MAX_CONCURRENT_QUERY", placeholder: t.notSet },
  ] as const;
  return (
    <Card title={t.cluster}>
      <div className="grid grid-cols-2 items-start gap-3 max-sm:*:last:col-span-2 sm:grid-cols-[1fr_1fr_auto]">
        {fields.map(({ name, ...field }) => (
          <NumberField
            key={name}
            {...field}
            min={1}
            value={draft[name]}
            error={errors[name]}
            onChange={(value) => onChange({ [name]: value ?? undefined })}
          />
        ))}
      </div>
      <ChipsField
        label={t.admins}
        description={t.adminsHelp}
        value={draft.admins}
        onChange={(admins) => onChange({ admins })}
      />
    </Card>
  );
}
