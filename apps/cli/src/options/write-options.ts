import { existsSync } from "node:fs";
import { type Pool, validate } from "@usher/engine";
import { encodingSchema } from "@usher/importers";
import { holdBack, likelyVendor, type NewlyRefused, type OptionsManager } from "@usher/importers/options";
import type { ExportAnswer } from "@usher/server/contract";
import { OPTIONS_LIMIT_MB } from "@usher/server/offline";
import { type ApiCall, connect } from "../api-client.ts";
import { withRemedies } from "../input/read-files.ts";
import { readInput } from "../input/read-input.ts";
import { printable } from "../output/print.ts";
import { replaceFile } from "./replace-file.ts";

export interface OptionsFlags {
  write?: string;
  check?: string;
  force?: boolean;
  vendor?: string;
  manager?: OptionsManager;
  encoding?: string;
  url: string;
}

async function vendorOf(path: string, call: ApiCall): Promise<string> {
  const { pools } = (await (await call("GET", "/pools")).json()) as { pools: Pool[] };
  const vendor = likelyVendor(path, pools);
  if (vendor === undefined) throw new Error("Say whose options file it is with --vendor.");
  return vendor;
}

/** The lines of `text` that `other` lacks. Kept lines never move, so this is the whole difference. */
function linesOnlyIn(text: string, other: string): string[] {
  const counts = new Map<string, number>();
  for (const line of other.split(/[\r\n]+/)) counts.set(line, (counts.get(line) ?? 0) + 1);
  return text.split(/[\r\n]+/).filter((line) => {
    const count = counts.get(line) ?? 0;
    counts.set(line, count - 1);
    return line !== "" && count <= 0;
  });
}

function describeRefused({ user, feature, seats, limit }: NewlyRefused): string {
  return `  ${user}: ${feature}${limit === undefined ? "" : ` beyond ${limit}, having held ${seats}`}`;
}

function printReport(before: string, { text, changed, left, newlyRefused, recent }: ExportAnswer): void {
  const lines = [
    ...linesOnlyIn(before, text).map((line) => `- ${line}`),
    ...linesOnlyIn(text, before).map((line) => `+ ${line}`),
    ...(newlyRefused.length > 0 ? [`Newly refused, of the users of the last ${recent.days} days:`] : []),
    ...newlyRefused.map(describeRefused),
    ...(changed && recent.users === 0
      ? [`Usher has seen no use in the last ${recent.days} days, so it cannot say who would be refused.`]
      : []),
  ];
  for (const line of lines) console.log(printable(line));
  for (const { id, reason } of left) console.error(printable(`Left out: ${id}. ${reason}`));
}

export async function writeOptions({ write, check, force, manager, encoding, ...flags }: OptionsFlags): Promise<void> {
  const path = write ?? check;
  if (path === undefined || write === "-") throw new Error("Name the file with --write FILE or --check FILE.");
  const checked = validate(encodingSchema, encoding);
  if (!checked.ok) throw new Error(`--encoding: ${checked.errors[0]?.message}`);
  const isNew = write !== undefined && !existsSync(path);
  const seen = isNew ? undefined : (await readInput(path, OPTIONS_LIMIT_MB)).bytes;
  const held = withRemedies(() => holdBack(seen ?? new Uint8Array(), { encoding }));

  const call = connect(flags.url);
  const query = { vendor: flags.vendor ?? (await vendorOf(path, call)), manager };
  const answer = (await (await call("POST", "/export/options", { query, body: held.text })).json()) as ExportAnswer;
  printReport(held.text, answer);
  if (!answer.changed) return console.log(`${path} agrees with the rules.`);
  if (write === undefined) throw new Error(`${path} differs from the rules.`);
  if (answer.newlyRefused.length > 0 && !force) {
    throw new Error(`Did not write ${path}: it would newly refuse recent users. Add --force to write it all the same.`);
  }

  const backup = await replaceFile(path, seen, held.restore(answer.text));
  console.log(`Wrote ${path}.${backup ? ` The old one is ${backup}.` : ""}`);
  console.log(
    answer.manager === "rlm"
      ? "It takes effect with rlmutil rlmreread, or else at midnight."
      : "Run lmutil lmreread for it to take effect.",
  );
}
