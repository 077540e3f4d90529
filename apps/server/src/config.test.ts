import { expect, it } from "vitest";
import { readConfig } from "./config.ts";

it("listens on loopback, closed to the public, by default", () => {
  expect(readConfig({}, {})).toMatchObject({ host: "127.0.0.1", port: 8100, publicRead: false, hookTimeoutMs: 30_000 });
});

it("prefers a flag to its variable, and takes an empty variable as unset", () => {
  const config = readConfig(
    { port: "1" },
    { USHER_PORT: "2", USHER_DEMO: "TRUE", USHER_HOST: "", USHER_POLL_INTERVAL: "0.5" },
  );
  expect(config).toMatchObject({ port: 1, demo: true, host: "127.0.0.1", pollIntervalMs: 500 });
});

it.each(["Europe/Berlin", ":Europe/Berlin"])("takes the time zone from TZ=%s", (TZ) => {
  expect(readConfig({}, { TZ }).timeZone).toBe("Europe/Berlin");
});

it.each([
  [{ USHER_PORT: "80a" }, 'USHER_PORT must be a whole number from 0 to 65535, not "80a".'],
  [{ USHER_PUBLIC_READ: "maybe" }, "USHER_PUBLIC_READ must be one of"],
  [{ USHER_HOOK_TIMEOUT: "0" }, "USHER_HOOK_TIMEOUT must be a number above 0"],
  [{ USHER_PUBLIC_URL: "https://example.com/usher" }, "without a path"],
  [{ USHER_OIDC_ISSUER: "http://id.example.com" }, "https://"],
  [{ USHER_OIDC_ISSUER: "https://id.example.com" }, "USHER_OIDC_CLIENT_ID"],
  [{ USHER_ADMIN_TOKEN: "same", USHER_SCHEDULER_TOKEN: "same" }, "must differ"],
  [{ TZ: "Mars/Olympus" }, "TZ must be a time zone name"],
])("refuses %j and says why", (variables, message) => {
  expect(() => readConfig({}, variables)).toThrow(message);
});

it("does not repeat a secret that it refuses", () => {
  expect(() => readConfig({}, { USHER_DATABASE_URL: "mysql://u:hunter2@db" })).toThrow(
    /^USHER_DATABASE_URL must be a postgres:\/\/ URL\.$/,
  );
});
