import type { Locator } from "@playwright/test";
import { expect, test } from "./editor/fixtures.ts";
import { compare, group, LIC01, LIC02, RULES, RULES_PAGE, rule, user } from "./editor/rule-form.ts";
import { expectAccessible } from "./support/axe.ts";
import { choose } from "./support/choose.ts";

const put = (kind: string, value) => ({ kind, id: value.id, value });
const inList = (list: string) => compare("user", "in", { list });
const temps = (...values: string[]) => put("list", { id: "temps", values });

async function paste(field: Locator, text: string): Promise<void> {
  await field.page().context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await field.click();
  await field.page().evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await field.press("ControlOrMeta+v");
}

test("a rule that picks a proposed list joins its proposal", async ({ page, form, api }) => {
  await api.post("/proposals", { title: "Temps", edits: [temps("ana")] });
  await page.goto(
    `/rules/new?${new URLSearchParams({ document: JSON.stringify(rule("r", compare("user", "in", []))) })}`,
  );
  await form.button("Use a named list").click();
  await form.field("Named list").fill("te");
  await page.getByRole("option", { name: "temps" }).click();
  await expect(page.getByText("You are working in the proposal “Temps”")).toBeVisible();
  await expect(form.dryRun).not.toContainText("no list");
  await expectAccessible(page);
  await form.button("Save to proposal").click();
  await expect(page).toHaveURL(/proposals\/1$/);
  expect((await api.get("/proposals/1")).edits).toMatchObject([temps("ana"), put("rule", rule("r", inList("temps")))]);
});

test("a proposed rule is renamed while a colleague changes it and its list", async ({ page, form, api }) => {
  const proposed = rule("r", inList("temps"));
  await api.post("/proposals", { title: "Temps", edits: [temps("ana"), put("rule", proposed)] });
  await page.goto("/proposals/1");
  await form.button("Actions for r").click();
  await page.getByRole("menuitem", { name: "Edit" }).click();
  await form.field("Rule Id").fill("renamed");
  await api.put("/proposals/1", {
    title: "Temps",
    edits: [temps("ana", "bo"), put("rule", { ...proposed, priority: 7 })],
  });
  await form.button("Save to proposal").click();
  await form.button("Keep both changes").click();
  await expect(page).toHaveURL(/proposals\/1$/);
  expect((await api.get("/proposals/1")).edits).toMatchObject([
    temps("ana", "bo"),
    { id: "renamed", value: { priority: 7 } },
  ]);
});

test("a new rule whose answer was lost carries on as an edit after a reload", async ({ page, form, api }) => {
  await page.goto("/rules/new");
  await form.jsonBox.fill(JSON.stringify(rule("lost", user("ana"))));
  await page.route("**/edits", async (route) => {
    await route.fetch();
    await route.abort();
  });
  await form.button("Save rule").click();
  await expect.poll(async () => (await api.get(RULES)).rules).toContainEqual(expect.objectContaining({ id: "lost" }));
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.reload();
  await form.field("Value").first().fill("bo");
  await form.save();
  expect((await api.get(`${RULES}/lost`)).when).toEqual(user("bo"));
});

test("pasted names become a list, which keeps its values when a colleague takes its id", async ({
  page,
  form,
  api,
}) => {
  await api.post(RULES, rule("r", user("x")));
  await page.goto("/rules/edit/r");
  await form.field("Value", form.when).clear();
  await paste(form.field("Value", form.when), "cy\r\ndi\r\nee\r\n");
  await form.expectJson({ when: compare("user", "in", ["cy", "di", "ee"]) });

  await form.button("Make it a named list").click();
  await form.field("List Id").fill("temps");
  await paste(form.field("Values"), "Name\tLogin\tTeam\nFay\tfay\tcad\n");
  await choose(page, "Take", "Column 2: Login");
  await page.getByLabel("Rows to leave out").fill("1");
  await form.button("Add 1 value").click();
  await form.button("Use this list").click();

  await api.post("/lists", { id: "temps", values: ["theirs"] });
  await form.button("Save rule").click();
  await expect(form.when).toContainText("The id temps is taken.");
  await form.button("Rename the list").click();
  await form.field("List Id").fill("guests");
  await form.button("Use this list").click();
  await form.field("Values of guests").pressSequentially("gil");
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page).toHaveURL(RULES_PAGE);
  expect((await api.get("/lists")).lists).toEqual(
    expect.arrayContaining([
      { id: "guests", values: ["cy", "di", "ee", "fay", "gil"] },
      { id: "temps", values: ["theirs"] },
    ]),
  );
});

test("half a date goes with Discard", async ({ page, form, api }) => {
  await api.post(RULES, rule("r", user("ana")));
  await page.goto("/rules/edit/r");
  const date = page.getByLabel("Effective to");
  await date.pressSequentially("12");
  await form.expectJson({ effectiveTo: "incomplete" });
  await form.button("Discard changes").click();
  await date.focus();
  await date.blur();
  await expect(form.jsonBox).not.toHaveValue(/incomplete/);
  await date.pressSequentially("12");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(form.jsonBox).not.toHaveValue(/incomplete/);
});

test("two fixes that bring other rules into conflict say so before the save", async ({ page, form, api }) => {
  const queue = compare("queue", "eq", "long");
  const send = (id: string, target: string, when: object) => ({
    id,
    when,
    then: [{ kind: "SendTo", params: { target } }],
  });
  await api.post(RULES, { ...send("a", LIC01, user("ana")), priority: 200 });
  await api.post(RULES, { ...send("b", LIC02, queue), priority: 300 });
  await api.post(RULES, { id: "cap", when: group("anyOf", user("ana"), queue), then: [{ kind: "Deny" }], priority: 1 });
  await page.goto("/rules/edit/cap");
  await form.button("Give a priority 0").click();
  await form.button("Give b priority 0").click();
  await expect(page.getByRole("region", { name: "Findings" })).toContainText("Conflicting sends");
});
