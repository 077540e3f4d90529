import type { Database } from "../store.ts";

export async function up(_db: Database): Promise<void> {}
