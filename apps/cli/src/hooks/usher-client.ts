import type { IncomingMessage } from "node:http";
import type { HookSettings } from "./hook-settings.ts";
import { oneLine, sleep } from "./host.ts";

export type Refusal = {
  status: number;
  code: string;
  detail: string;
  errors?: { path: string; message: string }[];
  retryAfterMs?: number;
};
export type Answer<Body> = { ok: true; body: Body } | ({ ok: false } & Refusal);

export const UNREACHABLE = "Unreachable";

/** What Usher calls this cluster, to tell its job ids from another's. */
export function clusterName({ scheduler, cluster }: HookSettings): string {
  return `${scheduler}-${cluster}`;
}

export function clusterPath(settings: HookSettings): string {
  return `/schedulers/${clusterName(settings)}`;
}

export function explain({ detail, errors = [] }: Refusal): string {
  return oneLine([detail, ...errors.map(({ path, message }) => `${path}: ${message}`)].join(" "));
}

/** Calls the admission routes. All the calls of one client share one deadline. */
export class UsherClient {
  /** Whether Usher itself has answered any call. */
  reached = false;
  readonly #base: string;
  readonly #token: string;
  readonly #deadline: number;

  constructor({ url, tokenFile }: Pick<HookSettings, "url" | "tokenFile">, timeoutSeconds: number) {
    this.#base = `${url.replace(/\/+$/, "")}/api/v1/admissions`;
    this.#token = process.getBuiltinModule("node:fs").readFileSync(tokenFile, "utf8").trim();
    this.#deadline = Date.now() + timeoutSeconds * 1000;
  }

  async call<Body>(method: string, path: string, body?: object): Promise<Answer<Body>> {
    try {
      const { response, text } = await this.#send(method, path, body);
      const status = response.statusCode ?? 0;
      const answer = readAnswer<Body>(status, text, Number(response.headers["retry-after"]) * 1000 || undefined);
      this.reached ||= answer.ok || answer.code !== UNREACHABLE;
      return answer;
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      return unreachable(message || `${code}`);
    }
  }

  /** Asks again after each `Retry-After`, for as long as the deadline allows. */
  async callPatiently<Body>(method: string, path: string, body?: object): Promise<Answer<Body>> {
    for (;;) {
      const answer = await this.call<Body>(method, path, body);
      if (answer.ok || !answer.retryAfterMs || Date.now() + answer.retryAfterMs >= this.#deadline) return answer;
      await sleep(answer.retryAfterMs);
    }
  }

  #send(method: string, path: string, body?: object): Promise<{ response: IncomingMessage; text: string }> {
    const { request } = this.#base.startsWith("https:")
      ? process.getBuiltinModule("node:https")
      : process.getBuiltinModule("node:http");
    const headers = { Authorization: `Bearer ${this.#token}`, "Content-Type": "application/json" };
    return new Promise((resolve, reject) => {
      const outgoing = request(this.#base + path, { method, headers }, (response) => {
        const chunks: Buffer[] = [];
        response.on("data", (chunk: Buffer) => chunks.push(chunk));
        response.on("end", () => resolve({ response, text: Buffer.concat(chunks).toString() }));
        response.on("error", reject);
      });
      const timer = setTimeout(() => outgoing.destroy(new Error("no answer in time")), this.#deadline - Date.now());
      outgoing.on("close", () => clearTimeout(timer));
      outgoing.on("error", reject);
      outgoing.end(body && JSON.stringify(body));
    });
  }
}

function unreachable(cause: string): Answer<never> {
  return { ok: false, status: 0, code: UNREACHABLE, detail: `Usher cannot be reached (${cause}).` };
}

function readAnswer<Body>(status: number, text: string, retryAfterMs: number | undefined): Answer<Body> {
  if (status >= 200 && status < 300) return { ok: true, body: text === "" ? undefined : JSON.parse(text) };
  // A proxy in front of Usher answers with pages of its own.
  const problem = text.startsWith("{") ? JSON.parse(text) : {};
  const { code = `HTTP ${status}`, detail = `Usher's address answered ${status}.` } = problem;
  if (status >= 500 && code !== "ThrottleDeferred") return unreachable(detail);
  return { ...problem, ok: false, status, code, detail, retryAfterMs };
}
