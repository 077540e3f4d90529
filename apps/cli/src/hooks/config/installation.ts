import type { HookSettings } from "../hook-settings.ts";

export type Site = {
  settings: HookSettings;
  /** Where the files will stand. */
  dir: string;
  /** The account that runs the hooks, and alone reads the token. */
  account: string;
  /** The program and arguments that stand for `usher hook`. Hooks get no PATH, so they are absolute. */
  command: string[];
  /** The same for `usher`. */
  usherCommand: string[];
};

/** Without an account, the scheduler's usual one is taken. */
export type AskedSite = Omit<Site, "account"> & Partial<Pick<Site, "account">>;

export type InstalledFile = { name: string; text: string; executable?: boolean };
/** `steps` is what the admin still does by hand. */
export type Installation = { files: InstalledFile[]; steps: string };

export function shellWord(text: string): string {
  return /^[\w./:=@+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export function hookCommand({ command, dir }: Site, scheduler: string, hook: string): string {
  return [...command, scheduler, hook, "--config", `${dir}/hooks.json`].map(shellWord).join(" ");
}

export function script(name: string, body: string): InstalledFile {
  return { name, text: `#!/bin/sh\n${body}\n`, executable: true };
}

export function agentUnit({ usherCommand, dir, account }: Site, after: string): InstalledFile {
  const words = [...usherCommand, "agent", "--config", `${dir}/hooks.json`];
  const text = `[Unit]
Description=Usher's agent for the scheduler
Wants=network-online.target
After=network-online.target ${after}
StartLimitIntervalSec=0

[Service]
Type=exec
User=${account}
ExecStart=${words.map(systemdWord).join(" ")}
Restart=always
RestartSec=2

[Install]
WantedBy=multi-user.target
`;
  return { name: "usher-agent.service", text };
}

function systemdWord(text: string): string {
  return /^[\w./:=+-]+$/.test(text) ? text : JSON.stringify(text).replace(/[%$]/g, "$&$&");
}

export function agentSteps({ dir }: Site): string {
  return `  systemctl enable --now ${dir}/usher-agent.service
  usher doctor --config ${dir}/hooks.json`;
}

export function settingsFile({ settings }: Site): InstalledFile {
  return { name: "hooks.json", text: `${JSON.stringify(settings, null, 2)}\n` };
}

/** Creates the token file and the log, which only the hooks' account may touch. */
export function privateFileSteps({ settings, account }: Site): string {
  const paths = [settings.tokenFile, settings.logFile].map(shellWord).join(" ");
  return `  touch ${paths}
  chown ${account} ${paths}
  chmod 600 ${paths}
  and put a token of the scheduler role in ${settings.tokenFile}`;
}
