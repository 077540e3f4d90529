import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { freePort } from "../../apps/server/src/testing/scratch.ts";

export const USHER_BIN = fileURLToPath(new URL("../../dist/usher.js", import.meta.url));
export const ADMIN_TOKEN = "e2e-admin-token-0123456789abcdef";
const TIME_ZONE = "Europe/Berlin";

interface ProductOptions {
  demo?: boolean;
  env?: Record<string, string>;
}

/** The built product, serving from a data directory of its own. */
export class Product {
  url = "";
  /** The single-use link that the latest start printed. */
  signInLink = "";
  dataDir = "";
  /** All that it has printed. */
  output = "";
  #process?: ChildProcess;
  readonly #options: ProductOptions;

  constructor(options: ProductOptions = {}) {
    this.#options = options;
  }

  /** Starts on a free port; after a stop, on the same port and data. */
  async start(): Promise<void> {
    const { demo, env } = this.#options;
    this.dataDir ||= await mkdtemp(join(tmpdir(), "usher-e2e-"));
    const port = this.url ? new URL(this.url).port : String(await freePort());
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("USHER_"));
    const child = spawn(
      process.execPath,
      [USHER_BIN, "serve", "--port", port, "--data", this.dataDir, ...(demo ? ["--demo"] : [])],
      {
        env: { ...Object.fromEntries(inherited), TZ: TIME_ZONE, USHER_ADMIN_TOKEN: ADMIN_TOKEN, ...env },
      },
    );
    this.#process = child;
    const printedBefore = this.output.length;
    this.signInLink = await new Promise((resolve, reject) => {
      const read = (chunk: Buffer): void => {
        this.output += chunk;
        const link = this.output.slice(printedBefore).match(/http\S+\/sign-in#\S+(?=\s)/);
        if (link) resolve(link[0]);
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.on("close", () => reject(new Error(`usher stopped before it served:\n${this.output}`)));
    });
    this.url = new URL(this.signInLink).origin;
  }

  async stop(): Promise<void> {
    if (this.#process?.kill()) await once(this.#process, "exit");
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async dispose(): Promise<void> {
    await this.stop();
    await rm(this.dataDir, { recursive: true, force: true });
  }
}
