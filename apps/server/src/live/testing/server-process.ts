import { fork } from "node:child_process";
import { once } from "node:events";
import type { SpentAmount } from "@usher/engine";
import type { StoreLocation } from "../../store/open-store.ts";
import { type CallOptions, callApi, TEST_TOKENS } from "../../testing/call-api.ts";
import { atEnd } from "../../testing/scratch.ts";

/** A server in a process of its own, so that it can be killed. */
export async function startServerProcess(
  { dataDir, databaseUrl = "" }: StoreLocation,
  clock?: { now: number; timeZone: string },
) {
  const child = fork(new URL("./serve.ts", import.meta.url), clock ? [`${clock.now}`] : [], {
    execArgv: ["--import", new URL("../../testing/register-tsx.js", import.meta.url).href],
    env: {
      ...process.env,
      ...(clock && { TZ: clock.timeZone }),
      USHER_DATA: dataDir,
      USHER_DATABASE_URL: databaseUrl,
      USHER_ADMIN_TOKEN: TEST_TOKENS.admin,
    },
  });
  const exited = once(child, "exit");
  const kill = async () => {
    child.kill("SIGKILL");
    await exited;
  };
  atEnd(kill);
  const [url] = await Promise.race([
    once(child, "message"),
    exited.then(() => Promise.reject(new Error("The server ended."))),
  ]);
  const call = (method: string, path: string, options?: CallOptions) =>
    callApi(method, `${url}/api/v1${path}`, { token: TEST_TOKENS.admin, ...options });
  async function spentAt(now: number): Promise<SpentAmount[]> {
    child.send(now);
    return (await once(child, "message"))[0];
  }
  return { call, kill, spentAt };
}

export type ServerProcess = Awaited<ReturnType<typeof startServerProcess>>;
