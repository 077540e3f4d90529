import { destination, type Logger, pino, stdTimeFunctions } from "pino";
import type { Config } from "../config.ts";

/** JSON lines on standard error, which leaves standard output to the address and the sign-in link. */
export function createLog(config: Pick<Config, "logLevel">): Logger {
  const stream = destination({ dest: 2, sync: true, maxLength: 1 << 20 });
  // A log on a full disk must not take the server down with it.
  stream.on("error", () => {});
  return pino(
    {
      level: config.logLevel,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      // Drivers hang connections and row contents on their errors, so only these fields are logged.
      serializers: { err: (err) => ({ type: err?.name, code: err?.code, message: err?.message, stack: err?.stack }) },
    },
    stream,
  );
}
