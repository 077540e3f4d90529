import { readConfig } from "../../config.ts";
import { startServer } from "../../server.ts";

// With an argument, its clock stands at that time until a message moves it. Each is answered with the month's spending.
let time = Number(process.argv[2]);
const config = readConfig({ port: "0", "log-level": "silent" }, process.env);
const { url, services } = await startServer(config, { now: () => time || Date.now() });
process.on("message", async (next: number) => {
  time = next;
  const { spending, now } = await services.live.spending();
  process.send?.(spending.amounts(now));
});
process.send?.(url);
