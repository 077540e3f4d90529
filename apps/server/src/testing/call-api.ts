export const TEST_TOKENS = { admin: "test-admin-token", scheduler: "test-scheduler-token" };

export interface CallOptions {
  /** Text and bytes are sent as they are, anything else as JSON. */
  body?: unknown;
  token?: string;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export interface ApiAnswer {
  status: number;
  headers: Headers;
  /** Parsed if it is JSON, otherwise the text. */
  // biome-ignore lint/suspicious/noExplicitAny: tests read whatever shape came back
  body: any;
}

export async function callApi(method: string, url: string, options: CallOptions = {}): Promise<ApiAnswer> {
  const { body, token, headers, signal } = options;
  const isJson = body !== undefined && typeof body !== "string" && !(body instanceof Uint8Array);
  const response = await fetch(url, {
    method,
    signal,
    redirect: "manual",
    body: isJson ? JSON.stringify(body) : (body as string | undefined),
    headers: {
      ...(isJson && { "Content-Type": "application/json" }),
      ...(token !== undefined && { Authorization: `Bearer ${token}` }),
      ...headers,
    },
  });
  const text = await response.text();
  const parsed = text !== "" && /[/+]json\b/.test(response.headers.get("content-type") ?? "");
  return { status: response.status, headers: response.headers, body: parsed ? JSON.parse(text) : text };
}
