import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Config } from "@usher/server/config";
import type { RunningServer } from "@usher/server/server";
import { SETTINGS } from "@usher/server/settings";
import type { Command } from "commander";
import { addSettings, configOf } from "../setting-options.ts";

export function register(program: Command): void {
  const command = program.command("serve").description("serve the console and the API");
  addSettings(command, Object.values(SETTINGS)).action(() => serve(configOf(command)));
}

async function serve(config: Config): Promise<void> {
  const { startServer } = await import("@usher/server/server");
  // The build puts the console beside the bundle. Run from source there is none: Vite serves it.
  const consoleDir = fileURLToPath(new URL("./console", import.meta.url));
  const server = await startServer(config, { consoleDir: existsSync(consoleDir) ? consoleDir : undefined });
  const { log, store } = server.services;

  const signalled = new Promise<string>((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve));
  log.info({ url: server.url, store: store.dialect, timeZone: config.timeZone }, "started");
  await greet(server, config);
  log.info({ signal: await signalled }, "stopping");
  await server.close();
  log.info("stopped");
}

async function greet({ url, services }: RunningServer, config: Config): Promise<void> {
  const { createHostLink, describeHostLink, recordOrigin } = await import("@usher/server/operate");
  const { access, log, store } = services;
  const origin = config.publicUrl ?? url;
  let advice = "For a sign-in link, run: usher link";
  try {
    await recordOrigin(store, origin);
    if (config.printLink && !(await access.users.isHostAdminRetired())) {
      advice = describeHostLink(await createHostLink(access, origin));
    }
  } catch (err) {
    log.error({ err }, "could not make a sign-in link");
  }
  console.log(`Usher is listening on ${url}\n${advice}`);
}
