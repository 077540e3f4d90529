import { BODY_LIMIT_MB } from "../size.ts";
import { BODY_SCHEMAS, type BodyName } from "./schemas.ts";

/** The part of a route's declaration that leaves its body for `policy.bodies.read`. */
export function largeBody<Name extends BodyName>(
  name: Name,
): { body: (typeof BODY_SCHEMAS)[Name]; bytes: "application/json"; limitMb: number } {
  return { body: BODY_SCHEMAS[name], bytes: "application/json", limitMb: BODY_LIMIT_MB };
}
