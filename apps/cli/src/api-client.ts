import type { ProblemBody } from "@usher/server/contract";
import { Option } from "commander";
import { errorList } from "./output/print.ts";

export interface CallOptions {
  /** Text and bytes are sent as they are, anything else as JSON. */
  body?: unknown;
  query?: Record<string, string | undefined>;
  headers?: Record<string, string>;
}

/** Calls a path under /api/v1. Anything but a success throws, with a message that is fit to print. */
export type ApiCall = (method: string, path: string, options?: CallOptions) => Promise<Response>;

export class ApiError extends Error {
  override name = "ApiError";

  constructor(readonly problem: ProblemBody & Record<string, unknown>) {
    super(errorList(problem.detail, problem.errors ?? []));
  }
}

export function urlOption(): Option {
  return new Option("--url <url>", "the Usher server; its token comes from USHER_TOKEN")
    .env("USHER_URL")
    .default("http://127.0.0.1:8100");
}

async function describeFailure(response: Response, url: string): Promise<Error> {
  if (response.status === 401) return new Error(`${url} did not accept the token. Check USHER_TOKEN.`);
  if (response.headers.get("Content-Type")?.startsWith("application/problem+json")) {
    return new ApiError((await response.json()) as ApiError["problem"]);
  }
  const location = response.headers.get("Location");
  return new Error(`${url} answered ${response.status}${location ? `, pointing to ${location}` : ""}. Check --url.`);
}

/** The token is never a flag, because other users of the host can read a command line. */
export function connect(url: string): ApiCall {
  const token = (process.env.USHER_TOKEN || process.env.USHER_ADMIN_TOKEN)?.trim();
  if (!token) throw new Error("Set USHER_TOKEN to an API token. An admin makes one on the Accounts page.");
  // fetch would quote the token in its complaint.
  if (!/^[ -~]+$/.test(token)) throw new Error("USHER_TOKEN holds characters that no token has.");
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new Error(`--url must be an address such as https://usher.example.com, not "${url}".`);
  }

  return async (method, path, { body, query = {}, headers } = {}) => {
    const address = new URL(`${url.replace(/\/+$/, "")}/api/v1${path}`);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) address.searchParams.set(name, value);
    const isRaw = typeof body === "string" || body instanceof Uint8Array;
    const response = await fetch(address, {
      method,
      redirect: "manual",
      body: isRaw ? (body as string) : JSON.stringify(body),
      headers: {
        Authorization: `Bearer ${token}`,
        "Content-Type": isRaw ? "text/plain" : "application/json",
        ...headers,
      },
    }).catch((error: Error) => {
      const cause = (error.cause ?? error) as NodeJS.ErrnoException;
      throw new Error(
        `Could not reach ${url}: ${cause.message || cause.code}. Is Usher running? Set --url or USHER_URL.`,
      );
    });
    if (!response.ok) throw await describeFailure(response, url);
    return response;
  };
}
