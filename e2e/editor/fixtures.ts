import { test as base } from "../support/fixtures.ts";
import { POOLS, RuleForm } from "./rule-form.ts";

/** `form` comes with one pool, MLM:MATLAB, on three empty servers of 10 seats. */
export const test = base.extend<{ form: RuleForm }>({
  form: async ({ page, api }, use) => {
    await api.put("/pools", POOLS);
    await use(new RuleForm(page));
  },
});

export { expect } from "../support/fixtures.ts";
