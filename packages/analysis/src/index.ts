export { analyze } from "./analyze.ts";
export * from "./finding.ts";
export { deniesEverything } from "./findings/denies-everything.ts";
export * from "./slips/index.ts";
export type { AnalysisInput } from "./study.ts";
