import type { Locator, Page } from "@playwright/test";
import { expect } from "../support/fixtures.ts";

export { RULES } from "../support/api.ts";
export const [LIC01, LIC02, LIC03] = ["01", "02", "03"].map((n) => `lic${n}.example.com:27000`) as [
  string,
  string,
  string,
];

export const RULES_PAGE = (url: URL): boolean => url.pathname === "/";

export const POOLS = {
  pools: [
    {
      vendor: "MLM",
      feature: "MATLAB",
      servers: ["lic01", "lic02", "lic03"].map((name) => ({ host: `${name}.example.com`, port: 27000, total: 10 })),
    },
  ],
};

export const compare = (fact: string, op: string, value: unknown): object => ({ type: "compare", fact, op, value });
export const user = (name: string): object => compare("user", "eq", name);
export const group = (type: string, ...items: object[]): object => ({ type, items });
export const rule = (id: string, when: object): object => ({ id, when, then: [{ kind: "RoundRobin", params: {} }] });

/** The editor, by the names that a person sees. */
export class RuleForm {
  readonly page: Page;
  readonly summary: Locator;
  readonly when: Locator;
  readonly actions: Locator;
  readonly dryRun: Locator;
  readonly jsonBox: Locator;

  constructor(page: Page) {
    this.page = page;
    const region = (name: string): Locator => page.getByRole("region", { name, exact: true });
    this.summary = region("Summary");
    this.when = region("When");
    this.actions = region("Then");
    this.dryRun = region("Dry run");
    this.jsonBox = page.getByLabel("Saved JSON");
  }

  field(label: string, within: Page | Locator = this.page): Locator {
    return within.getByLabel(label, { exact: true }).and(this.page.locator("input, select"));
  }

  button(name: string, within: Page | Locator = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  async addCondition(fact: string, operator: string, value?: string, within = this.when): Promise<void> {
    await this.button("+ Condition", within).last().click();
    await this.field("Fact", within).last().selectOption({ label: fact });
    await this.field("Operator", within).last().selectOption({ label: operator });
    if (value !== undefined) await this.field("Value", within).last().fill(value);
  }

  async addAction(name: string): Promise<void> {
    await this.button("+ Add action").click();
    await this.page.getByRole("menuitem", { name }).click();
  }

  async pickServer(search: string): Promise<void> {
    await this.field("Server").last().fill(search);
    await this.page.getByRole("listbox").getByRole("option", { name: search }).click();
  }

  async expectJson(part: Record<string, unknown>): Promise<void> {
    await expect.poll(async () => JSON.parse(await this.jsonBox.inputValue())).toEqual(expect.objectContaining(part));
  }

  async save(name = "Save rule"): Promise<void> {
    await this.button(name).click();
    await expect(this.page).toHaveURL(RULES_PAGE);
  }
}
