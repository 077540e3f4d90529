/** The SQLite file was deleted or replaced under a running server. */
export class StoreLostError extends Error {
  override name = "StoreLostError";
}

const FULL = /^(SQLITE_FULL|ENOSPC|53100)$/;
const SQLITE = /^SQLITE_(IOERR|READONLY|CANTOPEN|BUSY|LOCKED|CORRUPT|NOTADB|NOMEM)/;
// SQLSTATE: connection, authorisation, resources, shutdown, system; read-only, idle timeout, lock timeout, no database.
const POSTGRES = /^((08|28|53|57|58)\w{3}|25006|25P03|55P03|55000|3D000)$/;
const NETWORK = /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN)$/;
// node-postgres gives these no code.
const DRIVER = /^(Connection terminated|timeout e(xceeded|xpired)|Query read timeout|Client .* not queryable)/;

const errorCode = (error: Error): string => String((error as NodeJS.ErrnoException).code);

/** Tells a failure of the disk or the database, which may pass, from a fault in the program. */
export function storageFailure(error: unknown): "full" | "unavailable" | undefined {
  if (!(error instanceof Error)) return undefined;
  const code = errorCode(error);
  if (FULL.test(code)) return "full";
  const socketGone = code === "ENOENT" && (error as NodeJS.ErrnoException).syscall === "connect";
  const unreachable = socketGone || [SQLITE, POSTGRES, NETWORK].some((codes) => codes.test(code));
  if (unreachable || error instanceof StoreLostError || DRIVER.test(error.message)) return "unavailable";
  return storageFailure(error.cause);
}

/** PostgreSQL cannot hold a NUL in text or in JSON. */
export function isNulRefusal(error: Error): boolean {
  return ["22021", "22P05"].includes(errorCode(error));
}
