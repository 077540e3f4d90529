export async function startImports(_deps: unknown) {
  return { async close(): Promise<void> {} };
}
