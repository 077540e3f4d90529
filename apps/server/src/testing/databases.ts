import { describe } from "vitest";
import type { StoreLocation } from "../store/open-store.ts";
import type { Dialect } from "../store/store.ts";
import { postgresInstalled, startPostgres, type TestPostgres } from "./postgres.ts";
import { scratchDir } from "./scratch.ts";
import { describeWithProgram } from "./suites.ts";

export interface TestDatabase {
  dialect: Dialect;
  /** The place of a new, empty store, to pass to `startTestServer`. */
  create(): Promise<StoreLocation>;
}

let shared: Promise<TestPostgres> | undefined;

/** The test file's PostgreSQL, started on first use. */
export function testPostgres(): Promise<TestPostgres> {
  shared ??= startPostgres();
  return shared;
}

const sqlite: TestDatabase = {
  dialect: "sqlite",
  create: async () => ({ dataDir: scratchDir(), databaseUrl: undefined }),
};

const postgres: TestDatabase = {
  dialect: "postgres",
  create: async () => ({ dataDir: scratchDir(), databaseUrl: await (await testPostgres()).createDatabase() }),
};

export function describeOnPostgres(title: string, suite: (database: TestDatabase) => void): void {
  describeWithProgram("PostgreSQL", postgresInstalled, `${title}, on PostgreSQL`, () => suite(postgres));
}

export function describeOnBothDatabases(title: string, suite: (database: TestDatabase) => void): void {
  describe(`${title}, on SQLite`, () => suite(sqlite));
  describeOnPostgres(title, suite);
}
