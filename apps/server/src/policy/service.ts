export async function startPolicy(_deps: unknown) {
  return { async close(): Promise<void> {} };
}
