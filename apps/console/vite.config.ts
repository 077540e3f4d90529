import optimizeLocales from "@react-aria/optimize-locales-plugin";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [{ ...optimizeLocales.vite({ locales: ["en-US", "ja-JP"] }), enforce: "pre" }, react(), tailwindcss()],
  // The Host header is kept, so that the server sees the console's writes as same-site.
  server: { proxy: { "/api": { target: `http://127.0.0.1:${process.env.USHER_PORT ?? 8100}`, changeOrigin: false } } },
  // The content security policy allows no data: URLs.
  build: { assetsInlineLimit: 0, reportCompressedSize: false, modulePreload: { polyfill: false } },
});
