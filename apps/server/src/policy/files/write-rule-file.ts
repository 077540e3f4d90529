import { dump } from "js-yaml";
import { fitsInBody } from "../size.ts";
import type { FileFormat, RuleFile } from "./rule-file.ts";

/** Long text stays on one line and nothing is an alias, so that an edit moves no other line. */
const YAML_STYLE = { lineWidth: -1, noRefs: true };

/** A document at a time, which bounds what the library holds at once. */
function* yamlPieces(file: RuleFile): Generator<string> {
  for (const [name, member] of Object.entries(file)) {
    if (!Array.isArray(member) || member.length === 0) {
      yield dump({ [name]: member }, YAML_STYLE);
      continue;
    }
    const heading = `${name}:\n`;
    yield heading;
    for (const document of member) yield dump({ [name]: [document] }, YAML_STYLE).slice(heading.length);
  }
}

/** Where indentation would make the file too large to import, it is compact JSON, which is YAML too. */
export function writeRuleFile(file: RuleFile, format: FileFormat): Uint8Array {
  const encoder = new TextEncoder();
  const indented = encoder.encode(
    format === "json" ? `${JSON.stringify(file, null, 2)}\n` : [...yamlPieces(file)].join(""),
  );
  return fitsInBody(indented) ? indented : encoder.encode(`${JSON.stringify(file)}\n`);
}
