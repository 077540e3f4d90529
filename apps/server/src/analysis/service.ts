export async function startAnalysis(_deps: unknown) {
  return { async close(): Promise<void> {} };
}
