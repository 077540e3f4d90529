import { type ApiCall, ApiError, type CallOptions } from "../api-client.ts";
import type { Input } from "../input/read-input.ts";
import { invalidRuleFile } from "../output/print.ts";

/** Sends a rule file. The server's complaints about its content are thrown with their lines. */
export async function sendFile<Answer>(
  call: ApiCall,
  method: string,
  path: string,
  source: Input,
  options: CallOptions,
): Promise<Answer> {
  try {
    return (await (await call(method, path, { ...options, body: source.bytes })).json()) as Answer;
  } catch (error) {
    const errors = (error instanceof ApiError && error.problem.errors) || [];
    throw errors.some((each) => "line" in each) ? invalidRuleFile(source.name, errors) : error;
  }
}
