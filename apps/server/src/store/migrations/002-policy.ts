export async function up(_db: unknown, _dialect: "sqlite" | "postgres"): Promise<void> {}
