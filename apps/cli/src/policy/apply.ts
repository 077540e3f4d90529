import { readFile, writeFile } from "node:fs/promises";
import type { Difference, Objections } from "@usher/server/contract";
import { ApiError, connect } from "../api-client.ts";
import { readInput } from "../input/read-input.ts";
import { print } from "../output/print.ts";
import { differenceLines, EXIT_FOUND, OUT_OF_DATE, objectionLines, REVIEW } from "./report.ts";
import { sendFile } from "./send-file.ts";

interface ApplyOptions {
  url: string;
  override?: string;
  covers?: string;
  basedOn?: string;
  force?: boolean;
}

type Applied = Difference & { basedOn?: string };

function refusalLines({ problem }: ApiError, name: string): string[] | undefined {
  switch (problem.code) {
    case "NeedsOverride":
      return [
        ...objectionLines(problem as unknown as Objections),
        `To apply it anyway, add --override "reason" --covers ${problem.covers}`,
      ];
    case "NeedsApproval":
      return [
        "This server requires approval. Open a proposal with usher propose.",
        'An admin can add --override "reason" instead.',
        ...objectionLines(problem as unknown as Objections),
      ];
    case "PreconditionFailed":
      return OUT_OF_DATE;
    case "PreconditionRequired":
      return [`${name} has no basedOn line, so it may undo changes that you have not seen.`, `First ${REVIEW}`];
    default:
      return undefined;
  }
}

/** Without this, the next edit of the same file would be refused as out of date. */
async function updateBasis(path: string, { basedOn, fingerprint }: Applied): Promise<string[]> {
  if (basedOn === undefined || basedOn === fingerprint) return [];
  const byHand = [`Before applying this file again, set its basedOn to ${fingerprint}.`];
  if (path === "-") return byHand;
  try {
    // Read afresh, in case it was edited while the server worked.
    const text = await readFile(path, "utf8");
    if (!text.includes(basedOn)) return byHand;
    await writeFile(path, text.replaceAll(basedOn, fingerprint));
    return [`Updated basedOn in ${path}.`];
  } catch {
    return byHand;
  }
}

export async function applyCommand(
  path: string,
  { url, override, covers, basedOn, force }: ApplyOptions,
): Promise<void> {
  const call = connect(url);
  const source = await readInput(path);
  const ifMatch = force ? "*" : basedOn && `"${encodeURIComponent(basedOn)}"`;
  const options = { query: { override, covers }, headers: ifMatch ? { "If-Match": ifMatch } : undefined };
  try {
    const applied = await sendFile<Applied>(call, "PUT", "/policy", source, options);
    const saved = applied.changes.length > 0 ? [`Saved as revision ${applied.revision}.`] : [];
    print([...differenceLines(applied), ...saved, ...(await updateBasis(path, applied))]);
  } catch (error) {
    const refusal = error instanceof ApiError && refusalLines(error, source.name);
    if (!refusal) throw error;
    print(["usher: nothing was applied.", ...refusal], process.stderr);
    process.exitCode = EXIT_FOUND;
  }
}
