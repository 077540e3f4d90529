import { writeFile } from "node:fs/promises";
import { escapeControls } from "@usher/engine";
import { connect } from "../api-client.ts";

export async function exportCommand(
  path: string | undefined,
  options: { url: string; format?: string },
): Promise<void> {
  const format = options.format ?? (path?.toLowerCase().endsWith(".json") ? "json" : "yaml");
  const text = await (await connect(options.url)("GET", "/policy", { query: { format } })).text();
  if (path === undefined || path === "-") process.stdout.write(process.stdout.isTTY ? escapeControls(text) : text);
  else await writeFile(path, text);
}
