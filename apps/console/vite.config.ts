import optimizeLocales from "@react-aria/optimize-locales-plugin";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [{ ...optimizeLocales.vite({ locales: ["en-US", "ja-JP"] }), enforce: "pre" }, react(), tailwindcss()],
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
    // One file compresses better than the many that sharing with other pages would make of it.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: "first-load", tags: ["$initial"] }] } } },
  },
});
