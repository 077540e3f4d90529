import { dump } from "js-yaml";
import type { FileFormat, RuleFile } from "./rule-file.ts";

/** Long text stays on one line and nothing is an alias, so that an edit moves no other line. */
export function writeRuleFile(file: RuleFile, format: FileFormat): string {
  return format === "json" ? `${JSON.stringify(file, null, 2)}\n` : dump(file, { lineWidth: -1, noRefs: true });
}
