import { RULES } from "./support/api.ts";
import { expectAccessible } from "./support/axe.ts";
import { pool } from "./support/documents.ts";
import { expect, test } from "./support/fixtures.ts";

const field = (page) => page.getByRole("dialog").getByRole("textbox");

test.beforeEach(async ({ page, api }) => {
  await api.put("/pools", { pools: [pool("MATLAB", 3), pool("Simulink", 1)] });
  await api.post("/lists", { id: "interns", values: ["ana"] });
  const when = { type: "compare", fact: "user", op: "in", value: { list: "interns" } };
  await api.post(RULES, { id: "interns-cap", when, then: [{ kind: "Limit", params: { seats: 2 } }] });
  const request = { vendor: "MLM", feature: "MATLAB", clientHost: "n1", user: "ana", seats: 2, wait: true };
  for (const id of ["4711", "4712"]) await api.post("/admissions", { ...request, job: { scheduler: "slurm", id } });
  await api.post("/admissions", { ...request, feature: "Simulink", seats: 1, user: "anabel", wait: false });
  await page.goto("/");
  await expect(page.getByRole("table")).toBeVisible();
});

test("the keyboard alone reaches a pool, a list and a server", async ({ page }) => {
  await page.keyboard.press("Control+k");
  await field(page).fill("matlab");
  await expect(page.getByRole("menuitem", { name: "MLM:MATLAB" })).toBeVisible();
  await expectAccessible(page);
  // Enter comes before the answer, while MATLAB is still on screen.
  await field(page).fill("simul");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("MLM:Simulink");

  await page.keyboard.press("Meta+k");
  await field(page).pressSequentially("intern");
  await expect(page.getByRole("menuitem")).toHaveText(["interns-cap", "interns", /“intern” in the text of the rules/]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/lists/edit/interns");

  await page.keyboard.press("Control+k");
  await field(page).pressSequentially(":27000");
  await expect(page.getByRole("menuitem").last()).toContainText("“:27000”");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("searchbox", { name: "Find a pool or server" })).toHaveValue(/:27000$/);

  await page.keyboard.press("Control+k");
  await field(page).fill("zzz");
  await expect(page.getByText("Nothing has that name.")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("a user's result says what they hold, what they wait for and which rules name them", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.getByRole("button", { name: /^Find anything/ }).click();
  await field(page).fill("ana");
  await page.getByRole("menuitem", { name: "ana", exact: true }).click();
  const card = (name) => page.getByRole("dialog").getByRole("region", { name });
  await expect(card("Seats held")).toContainText(/Job 4711.*2 seats of MLM:MATLAB/);
  await expect(card("Seats held")).not.toContainText("anabel");
  await expect(card("Queue")).toContainText("Job 4712");
  await expect(card("Rules that name ana")).toContainText(/interns-cap.*through the list interns/);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Back to the results" }).click();
  await field(page).fill("4712");
  await page.getByRole("menuitem", { name: "4712", exact: true }).click();
  await expect(card("Seats held")).toContainText("No seats");
  await card("Queue").getByRole("link", { name: "MLM:MATLAB" }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("MLM:MATLAB");
});
