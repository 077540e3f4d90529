import { API_ROOT, apiFetch } from "../../api/client.ts";

/** Posts a text or a file as it is; the browser streams a file from disk. Settings left undefined are not sent. */
export async function upload<Answer>(
  kind: "lmstat" | "workload",
  body: Blob | string,
  settings: Record<string, string | undefined>,
  signal?: AbortSignal,
): Promise<Answer> {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(settings)) if (value !== undefined) query.set(name, value);
  const headers = { "Content-Type": "text/plain" };
  return (await apiFetch(`${API_ROOT}/import/${kind}?${query}`, { method: "POST", body, headers, signal })).json();
}
