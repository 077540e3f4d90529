import { randomUUID } from "node:crypto";
import type { Stats } from "node:fs";
import { link, open, readFile, realpath, rename, rm, stat } from "node:fs/promises";

async function writeLike(path: string, bytes: Uint8Array, model: Stats | undefined): Promise<void> {
  // Private until it has its owner, since it may hold passwords.
  const file = await open(path, "wx", model ? 0o600 : 0o644);
  try {
    await file.writeFile(bytes);
    if (model) {
      await file.chown(model.uid, model.gid);
      await file.chmod(model.mode);
    }
    await file.sync();
  } finally {
    await file.close();
  }
}

/**
 * Replaces a file in one step, keeping its mode, its owner and any symbolic link to it. `seen` is what it held, or
 * undefined if there was none. Returns where the old one is now.
 */
export async function replaceFile(
  given: string,
  seen: Buffer | undefined,
  bytes: Uint8Array,
): Promise<string | undefined> {
  const path = seen ? await realpath(given) : given;
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    const model = seen && (await stat(path));
    await writeLike(draft, bytes, model);
    if (!seen) {
      // Unlike a rename, this fails if someone has made the file meanwhile.
      await link(draft, path);
      return undefined;
    }
    if (!seen.equals(await readFile(path))) throw new Error("someone changed it meanwhile. Run the command again.");
    const backup = `${path}.${new Date().toISOString().replace(/[-:]/g, "")}.bak`;
    await writeLike(backup, seen, model);
    await rename(draft, path);
    return backup;
  } catch (error) {
    throw new Error(`Did not write ${given}: ${(error as Error).message}`);
  } finally {
    await rm(draft, { force: true });
  }
}
