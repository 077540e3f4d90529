import optimizeLocales from "@react-aria/optimize-locales-plugin";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

const CONTROLS = [
  "chips-field",
  "combo-box",
  "copy-button",
  "date-time-field",
  "dialog",
  "disclosure",
  "number-field",
  "query-state",
  "seat-bar",
  "segmented-control",
  "select",
  "use-debounced",
];

/**
 * Each takes what it imports, unless an earlier one has it. Split by what the pages share, the editor
 * would be some seventy files, which compress worse and take longer to fetch and link.
 */
const CHUNKS = [
  { name: "first-load", tags: ["$initial" as const] },
  { name: "controls", test: new RegExp(`src/ui/(${CONTROLS.join("|")})\\.tsx?$`) },
  { name: "editor", test: /\/(editor-page|effect-panel)\.tsx$/ },
];

/** Has Chromium compile these files on another thread as they arrive, and not function by function as the page first draws. */
const compileWhileLoading: Plugin = {
  name: "compile-while-loading",
  generateBundle: {
    // The hint counts only on the first line, and Vite puts lines of its own in front until the end.
    order: "post",
    handler(_, bundle) {
      for (const file of Object.values(bundle))
        if (file.type === "chunk" && (file.isEntry || CHUNKS.some(({ name }) => name === file.name)))
          file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
    },
  },
};

export default defineConfig({
  plugins: [
    { ...optimizeLocales.vite({ locales: ["en-US", "ja-JP"] }), enforce: "pre" },
    react(),
    tailwindcss(),
    compileWhileLoading,
  ],
  server: {
    host: "127.0.0.1",
    port: 5173,
    strictPort: true,
    // The Host header is kept, so that the server sees the console's writes as same-site.
    proxy: { "^/(api|auth)/": { target: "http://127.0.0.1:8100", changeOrigin: false } },
  },
  build: {
    chunkSizeWarningLimit: 700,
    reportCompressedSize: false,
    modulePreload: { polyfill: false },
    rolldownOptions: { output: { codeSplitting: { groups: CHUNKS } } },
  },
});
