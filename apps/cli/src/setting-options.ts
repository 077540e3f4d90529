import { type Config, readConfig } from "@usher/server/config";
import { type Setting, variableOf } from "@usher/server/settings";
import { type Command, Option } from "commander";

/** Gives a command the flags of these server settings, and lists in its help those that are variables only. */
export function addSettings(command: Command, settings: Setting<unknown>[]): Command {
  const secrets: string[] = [];
  for (const setting of settings) {
    const { name, argument, help, fallback, secret } = setting;
    if (secret) {
      secrets.push(`  ${variableOf(setting).padEnd(26)}${help}`);
      continue;
    }
    const notes = argument && fallback ? `${variableOf(setting)}; default ${fallback}` : variableOf(setting);
    command.addOption(new Option(argument ? `--${name} <${argument}>` : `--${name}`, `${help} (${notes})`));
  }
  return command.addHelpText("after", `\nVariables without a flag:\n${secrets.join("\n")}`);
}

export function configOf(command: Command): Config {
  const flags = command.options.map((option) => [option.name(), command.getOptionValue(option.attributeName())]);
  return readConfig(Object.fromEntries(flags.map(([name, value]) => [name, value?.toString()])), process.env);
}
