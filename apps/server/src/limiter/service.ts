export async function startLimiter(_deps: unknown) {
  return { async close(): Promise<void> {} };
}
