/**
 * Finds rules that are valid but cannot do what they say. `meaning` turns conditions into formulas, `logic` solves them,
 * `findings` asks the questions, and `witness` has the engine confirm each example. `slips` needs no solver.
 */

export type { AnalysisInput } from "./analyser.ts";
export { analyze } from "./analyze.ts";
export * from "./finding.ts";
export { deniesEverything } from "./findings/denies-everything.ts";
export { sendsMayCancel } from "./sends-may-cancel.ts";
export * from "./slips/index.ts";
