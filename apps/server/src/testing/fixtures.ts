/** The features' test data, for the command line's tests. */

export { inventedLog } from "../advice/testing/desktop-history.ts";
export { statusReport } from "../imports/testing/status-report.ts";
export { check, is, LIC02, pool, RULES, rule } from "../policy/testing/documents.ts";
export { printing, standIn } from "../polling/testing/stand-in.ts";
export { denying, finishedRun, HOUR, POOLS, request, START, save } from "../simulation/testing/site.ts";
export { packWorkload } from "../simulation/workload-codec.ts";
