import { useSession } from "../api/session.ts";
import { createFormat, type Format } from "../i18n/format.ts";
import { LANGUAGE_TAGS, useLocale } from "../i18n/locale.ts";

// Intl formatters are slow to make, so every component shares them.
const formats = new Map<string, Format>();

/** Numbers and times in the reader's language, and in the server's time zone unless another is given. */
export function useFormat(timeZone?: string): Format {
  const locale = useLocale();
  const session = useSession();
  const zone = timeZone ?? session.timeZone;
  const key = `${locale} ${zone}`;
  const format = formats.get(key) ?? createFormat(LANGUAGE_TAGS[locale], zone);
  formats.set(key, format);
  return format;
}
