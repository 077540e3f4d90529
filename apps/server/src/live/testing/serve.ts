import { readConfig } from "../../config.ts";
import { startServer } from "../../server.ts";

const { url } = await startServer(readConfig({ port: "0", "log-level": "silent" }, process.env));
process.send?.(url);
