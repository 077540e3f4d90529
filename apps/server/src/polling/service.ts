export async function startPolling(_deps: unknown) {
  return { async close(): Promise<void> {} };
}
