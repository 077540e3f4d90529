export async function runHook(_args: string[]): Promise<void> {}
