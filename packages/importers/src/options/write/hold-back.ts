import type { Locale } from "@usher/engine";
import { decodeText } from "../../files/text-file.ts";
import { ImportError } from "../../import-error.ts";
import { normaliseText } from "../../lines.ts";
import { PASSWORD_RECORD } from "../options-file.ts";
import { splitLines } from "./edit-text.ts";
import { messages } from "./messages.ts";

/** An options file on the admin's machine. */
export interface HeldBack {
  /** What may be sent and shown: each password record is a numbered stand-in. */
  text: string;
  /** The bytes of a later version of `text`, with the passwords, and every unchanged line exactly as it was. */
  restore(text: string): Uint8Array<ArrayBuffer>;
}

const bodyOf = (line: string): string => line.replace(/[\r\n]+$/, "");

/** A record that was commented out still holds its password. A comment that merely looks like one is put back too. */
function standInFor(line: string, number: number): string | undefined {
  const [, hashes = "", rest = ""] = /^([\s#]*)(.*)/s.exec(normaliseText(line)) ?? [];
  return rest.match(PASSWORD_RECORD) ? `${hashes.includes("#") ? "# " : ""}USER withheld ${number}` : undefined;
}

export function holdBack(
  bytes: Uint8Array,
  { encoding = "utf-8", locale = "en" }: { encoding?: string; locale?: Locale } = {},
): HeldBack {
  const decoded = splitLines(decodeText(bytes, { encoding, locale }));
  const label = new TextDecoder(encoding).encoding;
  const mark = label === "utf-8" && bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
  // One character for each byte. In every encoding but UTF-16, no other character holds the byte of a line ending.
  const asBytes = (some: Uint8Array): string => Array.from(some, (byte) => String.fromCharCode(byte)).join("");
  const raw = splitLines(asBytes(bytes.subarray(mark)));
  const originals = new Map<string, string>();
  const shown = decoded.map((line, index) => {
    const body = standInFor(bodyOf(line), index + 1) ?? bodyOf(line);
    originals.set(body, bodyOf(raw[index] ?? ""));
    return body + line.slice(bodyOf(line).length);
  });

  function encode(line: string): string {
    const body = bodyOf(line);
    const original = originals.get(body);
    if (original !== undefined) return original + line.slice(body.length);
    if (label === "utf-8" || /^\p{ASCII}*$/u.test(line)) return asBytes(new TextEncoder().encode(line));
    throw new ImportError("NotText", messages[locale].notAscii(encoding));
  }

  return {
    text: shown.join(""),
    restore(text) {
      if (label.startsWith("utf-16")) throw new ImportError("NotText", messages[locale].utf16);
      const all = asBytes(bytes.subarray(0, mark)) + splitLines(text).map(encode).join("");
      return Uint8Array.from(all, (byte) => byte.charCodeAt(0));
    },
  };
}
