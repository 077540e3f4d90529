import type { Core } from "@usher/server/operate";
import { SETTINGS } from "@usher/server/settings";
import type { Command } from "commander";
import { addSettings, configOf } from "../setting-options.ts";

const STORE = [SETTINGS.dataDir, SETTINGS.databaseUrl];

type Force = { force: boolean };

/** The commands that work on the store itself, on the server's host. */
export function register(program: Command): void {
  addSettings(program.command("link"), [...STORE, SETTINGS.publicUrl])
    .description("print a sign-in link; the server may be running")
    .argument("[user]", "whom to sign in; by default the host's admin account")
    .action((user: string | undefined, _options: object, command: Command) => link(user, command));

  addSettings(program.command("backup"), STORE)
    .description("copy the whole store to a file; the server may be running")
    .argument("<file>", "a new file")
    .action((file: string, _options: object, command: Command) => backup(file, command));

  addSettings(program.command("restore"), STORE)
    .description("make a backup the store; stop the server first")
    .argument("<file>", "made by usher backup, from either kind of database")
    .option("--force", "replace the store that is there", false)
    .action(restore);

  addSettings(program.command("migrate"), STORE)
    .description("copy the SQLite store into PostgreSQL; stop the server first")
    .option("--force", "replace the store that is in PostgreSQL", false)
    .action(migrate);
}

async function commandLog(): Promise<Core["log"]> {
  const { createLog } = await import("@usher/server/operate");
  return createLog({ logLevel: "error" });
}

async function link(name: string | undefined, command: Command): Promise<void> {
  const { createLinkBesideServer, describeHostLink } = await import("@usher/server/operate");
  console.log(describeHostLink(await createLinkBesideServer(configOf(command), await commandLog(), name)));
}

async function backup(file: string, command: Command): Promise<void> {
  const { backUp } = await import("@usher/server/operate");
  await backUp(configOf(command), file, await commandLog());
  console.log(`Backed up to ${file}`);
}

async function restore(file: string, { force }: Force, command: Command): Promise<void> {
  const operation = await import("@usher/server/operate");
  const replaced = await operation.restore(file, configOf(command), { force, log: await commandLog() });
  console.log(`Restored ${file}`);
  if (replaced) console.log(`The store that it replaced is now ${replaced}`);
}

async function migrate({ force }: Force, command: Command): Promise<void> {
  const { migrateToPostgres } = await import("@usher/server/operate");
  const rows = await migrateToPostgres(configOf(command), { force, log: await commandLog() });
  console.log(`Copied ${rows} rows. Start Usher with the same USHER_DATABASE_URL; the SQLite store is left as it was.`);
}
