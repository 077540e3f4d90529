import type { Locale } from "@usher/engine";
import { readRuleFile } from "./read-rule-file.ts";
import { writeRuleFile } from "./write-rule-file.ts";

/** Documents cross between threads as JSON text, which is quicker than a structured clone. */
export const tasks = {
  read: ({ bytes, locale }: { bytes: Uint8Array; locale: Locale }): string =>
    JSON.stringify(readRuleFile(bytes, locale)),
  writeYaml: ({ json }: { json: string }): string => writeRuleFile(JSON.parse(json), "yaml"),
};
