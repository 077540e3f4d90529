// zod probes for `eval` unless it is jitless, and the content security policy reports the probe.
// It reads its settings from this global, so they can be set without loading it.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
