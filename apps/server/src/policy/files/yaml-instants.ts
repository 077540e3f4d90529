const INSTANT_FIELDS = ["effectiveFrom", "effectiveTo", "start"];

/** yaml.org/type/timestamp. One without a zone is left alone, and refused: its author may have meant local time. */
const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:[Tt]|[ \t]+)(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?)[ \t]*(?:Z|([-+])(\d\d?)(?::?(\d\d))?)$/;

function toIso(text: string): string {
  return text.replace(TIMESTAMP, (_, year, month, day, hour, rest, sign, zoneHours, zoneMinutes = "00") => {
    const two = (digits: string): string => digits.padStart(2, "0");
    return `${year}-${two(month)}-${two(day)}T${two(hour)}${rest}${sign ? `${sign}${two(zoneHours)}:${zoneMinutes}` : "Z"}`;
  });
}

/** Respells, in place, the documents' instants that are written as YAML allows and ISO 8601 does not. */
export function respellInstants(file: unknown): void {
  for (const section of Object.values(file ?? {})) {
    for (const document of Array.isArray(section) ? section : []) {
      for (const field of INSTANT_FIELDS) {
        if (typeof document?.[field] === "string") document[field] = toIso(document[field]);
      }
    }
  }
}
