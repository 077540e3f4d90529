import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { ComboBox } from "../../../ui/combo-box.tsx";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { Paged } from "../../../ui/paged.tsx";
import { messages } from "./messages.ts";
import type { Settings } from "./upload.ts";

interface VendorAnswers {
  all: string;
  each: ReadonlyMap<string, string>;
}

export const NO_VENDORS: VendorAnswers = { all: "", each: new Map() };

/** The vendor of each name; empty where none was given. */
export function vendorsByName(names: string[], { all, each }: VendorAnswers): Map<string, string> {
  return new Map(names.map((name) => [name, each.get(name)?.trim() || all.trim()]));
}

/** The answers as a history's settings. */
export function vendorSettings({ all, each }: VendorAnswers): Settings {
  const licences = [...each].filter(([, vendor]) => vendor.trim()).map(([name, vendor]) => `${name}=${vendor.trim()}`);
  return { vendor: all.trim() || undefined, licences: licences.join(",") || undefined };
}

interface VendorQuestionsProps {
  names: string[];
  suggestions: string[];
  value: VendorAnswers;
  onChange: (value: VendorAnswers) => void;
  note?: string;
}

export function VendorQuestions({ names, suggestions, value, onChange, note }: VendorQuestionsProps): ReactElement {
  const t = useMessages(messages);
  const [only] = names.length === 1 ? names : [];
  return (
    <section className="flex flex-col gap-2 rounded-lg border p-3">
      <h3 className="font-medium">{t.whichVendor(names.length)}</h3>
      <ComboBox
        className="max-w-xs"
        label={only === undefined ? t.vendorOfAll : t.vendorLabel(only)}
        description={note}
        suggestions={suggestions}
        value={value.all}
        onChange={(all) => onChange({ ...value, all })}
      />
      {only === undefined && (
        <Disclosure title={t.oneByOne}>
          <Paged items={names} first={12}>
            {(shown) => (
              <div className="grid gap-3 sm:grid-cols-3">
                {shown.map((name) => (
                  <ComboBox
                    key={name}
                    label={t.vendorLabel(name)}
                    placeholder={value.all}
                    suggestions={suggestions}
                    value={value.each.get(name) ?? ""}
                    onChange={(vendor) => onChange({ ...value, each: new Map(value.each).set(name, vendor) })}
                  />
                ))}
              </div>
            )}
          </Paged>
        </Disclosure>
      )}
    </section>
  );
}
