import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { build, defineConfig } from "tsup";

const OUT = "../../dist";
const WORKERS = "../server/src/workers";
const CONSOLE = "../console/dist";
const REQUIRE = 'import { createRequire } from "node:module";\nconst require = createRequire(import.meta.url);\n';

const workers = readdirSync(WORKERS)
  .filter((file) => /^[\w-]+\.ts$/.test(file))
  .map((file) => [`workers/${basename(file, ".ts")}`, join(WORKERS, file)]);

/** Copies the console in, with compressed twins of its files for the server to send as they are. */
function addConsole(): void {
  if (!existsSync(CONSOLE)) return;
  const target = join(OUT, "console");
  cpSync(CONSOLE, target, { recursive: true });
  for (const name of readdirSync(target, { recursive: true, encoding: "utf8" })) {
    if (!/\.(js|css|html|svg)$/.test(name)) continue;
    const file = join(target, name);
    const bytes = readFileSync(file);
    writeFileSync(`${file}.gz`, gzipSync(bytes));
    writeFileSync(`${file}.br`, brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }));
  }
}

const SHARED = { outDir: OUT, target: "node20", silent: true, removeNodeProtocol: false };

/** The installed scheduler scripts run this: one CommonJS file starts sooner than ES modules in chunks. */
function addHook(): Promise<void> {
  return build({
    ...SHARED,
    config: false,
    entry: { hook: "src/hooks/hook-entry.ts" },
    format: "cjs",
    noExternal: [/./],
  });
}

export default defineConfig({
  ...SHARED,
  entry: { usher: "src/usher.ts", ...Object.fromEntries(workers) },
  format: "esm",
  clean: true,
  external: ["better-sqlite3", "pg-native"],
  noExternal: [/^(?!better-sqlite3$|pg-native$)/],
  plugins: [
    {
      // Bundled CommonJS libraries require Node's own modules, through one helper of esbuild's.
      name: "provide-require",
      renderChunk: (code) => (code.includes("Dynamic require of") ? { code: REQUIRE + code } : undefined),
    },
  ],
  async onSuccess() {
    await addHook();
    addConsole();
  },
});
