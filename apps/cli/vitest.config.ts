export { default } from "../server/vitest.config.ts";
