export async function startSimulation(_deps: unknown) {
  return { async close(): Promise<void> {} };
}
