export async function startLive(_deps: unknown) {
  return { async close(): Promise<void> {} };
}
