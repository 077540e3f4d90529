import { STATUS_CODES } from "node:http";
import type { FieldError } from "@usher/engine";

/** The body of every error answer (RFC 9457). */
export interface ProblemBody {
  title: string;
  status: number;
  code: string;
  detail: string;
  errors?: FieldError[];
}

type Members = { errors?: readonly FieldError[] } & Record<string, unknown>;

/** An error answer to return. On a hot path prefer it to throwing a `Problem`, which captures a stack. */
export function problem(
  status: number,
  code: string,
  detail: string,
  members?: Members,
  headers?: Record<string, string>,
): Response {
  return new Response(JSON.stringify({ title: STATUS_CODES[status], status, code, detail, ...members }), {
    status,
    headers: { "Content-Type": "application/problem+json", ...headers },
  });
}

/** An error answer to throw, from any depth. It rolls back the transaction that it leaves. */
export class Problem extends Error {
  override name = "Problem";

  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly members?: Members,
    readonly headers?: Record<string, string>,
  ) {
    super(detail);
  }

  toResponse(): Response {
    return problem(this.status, this.code, this.message, this.members, this.headers);
  }
}
