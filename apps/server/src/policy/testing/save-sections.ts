import type { PolicySet } from "@usher/engine";
import { replaceSections } from "../changes.ts";
import type { PolicyService } from "../service.ts";
import type { Written } from "../write.ts";

/** Replaces whole sections with documents that have been through their schemas. */
export function saveSections(policy: PolicyService, sections: Partial<PolicySet>): Promise<Written> {
  return policy.write({ actor: "test", action: "edit", plan: (saved) => replaceSections(saved, sections) });
}
