import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { type Condition, comparesOf, FACT_NAMES } from "@usher/engine";
import type { RuleGroupType, RuleType } from "react-querybuilder";
import { build, type Rolldown } from "vite";
import type { Serving } from "../product.ts";

export interface Contestant {
  /** Selects each condition's row. */
  row: string;
  /** From an empty tab. */
  open(page: Page): Promise<void>;
  /** The same in two steps: the page that the editor is opened from, and then the editor. */
  load(page: Page): Promise<void>;
  enter(page: Page): Promise<void>;
  /** The value of each condition, from what the editor would save. */
  values(page: Page): Promise<unknown[]>;
}

/** The whole page of the built console: the summary, Saved JSON, findings and dry run are all at work. */
export async function usherEditor(usher: Serving, id: string, when: Condition): Promise<Contestant> {
  const { status } = await usher.call("POST", "/rules/router-admission", {
    body: { id, when, then: [{ kind: "RoundRobin" }] },
  });
  if (status !== 201) throw new Error(`Saving the rule answered ${status}.`);
  return {
    row: "[data-node]:not(:has(fieldset))",
    open: async (page) => void (await page.goto(`${usher.url}/rules/edit/${id}`)),
    load: async (page) => void (await page.goto(usher.url)),
    // Not a locator, whose search would count as the page's work.
    enter: (page) => page.evaluate(`document.querySelector('a[href^="/rules/edit/${id}"]').click()`),
    async values(page) {
      const saved = JSON.parse(await page.locator("textarea").inputValue());
      return Array.from(comparesOf(saved.when), ({ compare }) => compare.value);
    },
  };
}

export async function buildPeerPage(): Promise<{ script: string; style: string }> {
  const entry = fileURLToPath(new URL("peer-page.tsx", import.meta.url));
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "error",
    define: { "process.env.NODE_ENV": '"production"' },
    build: { write: false, lib: { entry, name: "peer", formats: ["iife"] } },
  })) as [Rolldown.RolldownOutput];
  return { script: output[0].code, style: output.map((file) => (file.type === "asset" ? file.source : "")).join("") };
}

function toQuery(condition: Condition): RuleGroupType | RuleType {
  if (condition.type === "compare") return { field: condition.fact, operator: "=", value: condition.value };
  return { combinator: condition.type === "allOf" ? "and" : "or", rules: condition.items.map(toQuery) };
}

function queryValues(query: RuleGroupType | RuleType): unknown[] {
  return "rules" in query ? query.rules.flatMap(queryValues) : [query.value];
}

export function peerEditor({ script, style }: { script: string; style: string }, when: Condition): Contestant {
  const fields = FACT_NAMES.map((name) => ({ name, label: name }));
  async function load(page: Page): Promise<void> {
    await page.goto("data:text/html,<!doctype html>");
    await page.addStyleTag({ content: style });
    await page.addScriptTag({ content: script });
  }
  const enter = (page: Page): Promise<void> =>
    page.evaluate(`show(${JSON.stringify(fields)}, ${JSON.stringify(toQuery(when))})`);
  return {
    row: ".rule",
    open: (page) => load(page).then(() => enter(page)),
    load,
    enter,
    values: async (page) => queryValues(await page.evaluate("latest")),
  };
}
