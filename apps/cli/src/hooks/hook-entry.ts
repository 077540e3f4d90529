import { runHook } from "./run-hook.ts";

// Built as one CommonJS file, which Node starts sooner than a module. The installed scripts run it directly.
void runHook(process.argv.slice(2));
