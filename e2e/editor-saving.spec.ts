import { expect, test } from "./editor/fixtures.ts";
import { compare, group, RULES, RULES_PAGE, RuleForm, rule, user } from "./editor/rule-form.ts";
import { expectAccessible } from "./support/axe.ts";
import { test as plainTest, signIn } from "./support/fixtures.ts";
import { goTo } from "./support/navigation.ts";

const shared = rule("shared", user("ana"));

test("Save rule goes to the first error each time, and a taken id is said at its field", async ({
  page,
  form,
  api,
}) => {
  await api.post(RULES, shared);
  await page.goto("/rules/new");
  await form.addCondition("user", "is");
  await expect(page.getByText("Required.")).toHaveCount(0);
  await form.button("Save rule").click();
  await expect(form.field("Rule Id")).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.type("shared");
  await expect(form.field("Rule Id")).toHaveAccessibleDescription("The id shared is taken.");
  await page.keyboard.type("-too");
  await form.button("Save rule").click();
  await expect(form.field("Value")).toBeFocused();
  await expect(form.field("Value")).toHaveAccessibleDescription("Required.");
  await page.keyboard.type("bo");
  await form.button("Save rule").click();
  await expect(form.button("+ Add action")).toBeFocused();
  await form.addAction("Round-robin across servers");
  await api.post(RULES, rule("shared-too", user("cy")));
  await form.button("Save rule").click();
  await expect(form.field("Rule Id")).toHaveAccessibleDescription("The id shared-too is taken.");
  expect((await api.get(`${RULES}/shared-too`)).when).toEqual(user("cy"));
});

test("JSON is pasted into the form, and text that the form cannot hold is neither dropped nor saved", async ({
  page,
  form,
  api,
}) => {
  await page.goto("/rules/new");
  await form.jsonBox.fill(JSON.stringify(shared));
  await expect(form.field("Value")).toHaveValue("ana");
  const misspelt = JSON.stringify({ ...shared, prority: 5 });
  await form.jsonBox.fill(misspelt);
  await expect(form.jsonBox).toHaveAccessibleDescription(/Unknown key "prority". Did you mean "priority"/);
  await form.field("Description").fill("A touch of the form");
  await form.button("Revert to the form").click();
  await form.button("Undo").click();
  await page.reload();
  await expect(form.jsonBox).toHaveValue(misspelt);
  await form.button("Save rule").click();
  await expect(form.jsonBox).toBeFocused();
  await form.jsonBox.fill(misspelt.replace("prority", "priority"));
  await form.save();
  expect(await api.get(`${RULES}/shared`)).toMatchObject({ ...shared, priority: 5 });
});

test("a half-written draft survives leaving and reloading, until it is discarded", async ({ page, form }) => {
  await page.goto("/rules/new");
  await form.addAction("Cascade across servers in priority order");
  await form.addCondition("user", "is one of", "ana, b");
  const draft = await form.jsonBox.inputValue();
  await page.reload();
  await expect(form.jsonBox).toHaveValue(draft);
  await expect(page.getByText(/Your unsaved draft from .* is back/)).toBeVisible();

  await form.field("Rule Id").fill("last-key");
  await goTo(page, "Lists");
  await expect(page.getByRole("heading", { name: "Lists", level: 1 })).toBeVisible();
  await page.goBack();
  await expect(form.field("Rule Id")).toHaveValue("last-key");

  await form.button("Discard changes").click();
  await page.reload();
  await form.expectJson({ id: "", then: [] });
});

test("a draft survives a failed save and an expired session, is its author's alone, and is forgotten once saved", async ({
  page,
  context,
  form,
  api,
  usher,
}) => {
  await api.post(RULES, shared);
  const ana = await api.post("/users", { name: "ana", role: "editor" });
  await signIn(context, ana.url);
  await page.goto("/rules/edit/shared");
  await form.field("Value").fill("bo");
  await usher.stop();
  await form.button("Save rule").click();
  await expect(page.getByText("it is not known whether this was saved")).toBeVisible();

  await usher.start();
  await context.clearCookies();
  await form.button("Save rule").click();
  await expect(page.getByText("Your session has expired")).toBeVisible();
  await expect(form.field("Value")).toHaveValue("bo");
  await page.reload();
  await expect(page).toHaveURL(/sign-in/);
  await signIn(context, (await api.post("/users", { name: "bo", role: "editor" })).url);
  await page.goto("/rules/edit/shared");
  await expect(form.field("Value")).toHaveValue("ana");
  await signIn(context, (await api.post(`/users/${ana.user.id}/link`)).url);
  await page.reload();
  await expect(form.field("Value")).toHaveValue("bo");
  await form.save();
  expect((await api.get(`${RULES}/shared`)).when).toEqual(user("bo"));
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("draft")))).toEqual([]);
});

test("a clash shows both versions, also after Discard and Undo, and neither is chosen beforehand", async ({
  page,
  form,
  api,
}) => {
  await api.post(RULES, shared);
  await page.goto("/rules/edit/shared");
  await form.field("Value").fill("mine");
  await api.put(`${RULES}/shared`, rule("shared", user("theirs")));
  await page.reload();
  await expect(page.getByText("Another version has been saved")).toBeVisible();
  await form.button("Discard changes").click();
  await expect(form.field("Value")).toHaveValue("theirs");
  await form.button("Undo").click();
  await form.button("Save rule").click();
  await expect(page.getByRole("radio", { name: "Their version user is theirs" })).not.toBeChecked();
  await expect(form.button("Save as chosen")).toBeDisabled();
  await expectAccessible(page);
  await form.button("Use their version").click();
  await expect(form.field("Value")).toHaveValue("theirs");

  await form.button("Undo").click();
  await api.put(`${RULES}/shared`, { ...rule("shared", user("again")), description: "Theirs" });
  await form.button("Save rule").click();
  await page.getByRole("radio", { name: "Your version user is mine" }).check();
  await form.save("Save as chosen");
  expect(await api.get(`${RULES}/shared`)).toMatchObject({ when: user("mine"), description: "Theirs" });
});

test("a rename by someone else is followed, and changes that do not touch are both kept", async ({
  page,
  form,
  api,
}) => {
  await api.post(RULES, shared);
  await page.goto("/rules/edit/shared");
  await form.field("Priority").fill("5");
  await api.put(`${RULES}/shared?rename=true`, { ...shared, id: "moved", description: "Theirs" });
  await form.button("Save rule").click();
  await expect(page.getByRole("dialog")).toContainText("Renamed to moved");
  await form.save("Keep both changes");
  expect((await api.get(RULES)).rules.slice(2)).toMatchObject([{ id: "moved", description: "Theirs", priority: 5 }]);
});

test("a rule deleted meanwhile is made again only if the person chooses so", async ({ page, form, api }) => {
  await api.post(RULES, shared);
  await page.goto("/rules/edit/shared");
  await form.field("Value").fill("bo");
  await api.delete(`${RULES}/shared`);
  await page.reload();
  await expect(page.getByText("This has been deleted or renamed")).toBeVisible();
  await form.button("Save rule").click();
  await page.getByRole("radio", { name: /^Your version/ }).check();
  await form.save("Save as chosen");
  expect((await api.get(`${RULES}/shared`)).when).toEqual(user("bo"));
  await page.goto("/rules/edit/never-was");
  await expect(page.getByText("There is no rule called never-was")).toBeVisible();
});

test("a switch reaches a kept draft, and a save whose answer is lost is found to be saved", async ({
  page,
  form,
  api,
}) => {
  await api.post(RULES, shared);
  await page.goto("/rules/edit/shared");
  await form.field("Value").fill("bo");
  await api.put(`${RULES}/shared`, { ...shared, enabled: false });
  await page.reload();
  await form.expectJson({ enabled: false, when: user("bo") });
  await page.route("**/api/v1/edits*", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await form.save();
  await expect(page.getByText("Saved rule shared")).toBeVisible();
  expect(await api.get(`${RULES}/shared`)).toMatchObject({ enabled: false, when: user("bo") });
});

test("saving a new rule in one tab leaves the draft of another", async ({ page, context, form }) => {
  await page.goto("/rules/new");
  await form.field("Rule Id").fill("first");
  await goTo(page, "Lists");
  const other = new RuleForm(await context.newPage());
  await other.page.goto("/rules/new");
  await expect(other.page.getByText("written in another tab")).toBeVisible();
  await other.jsonBox.fill(JSON.stringify(shared));
  await other.save();
  await page.goBack();
  await page.reload();
  await expect(form.field("Rule Id")).toHaveValue("first");
});

test("typed values become a named list in the rule's own revision, which another rule then picks", async ({
  page,
  form,
  api,
}) => {
  await page.goto("/rules/new");
  await form.field("Rule Id").fill("temps");
  await form.addAction("Round-robin across servers");
  await form.addCondition("user", "is one of", "ana, bo");
  await form.button("Make it a named list").click();
  await form.field("List Id").fill("contractors");
  await form.button("Use this list").click();
  await page.reload();
  await form.field("Values of contractors").fill("cy,");
  await expect(form.dryRun).toContainText("temps");
  await expectAccessible(page);
  await form.save();
  expect((await api.get("/lists/contractors")).values).toEqual(["ana", "bo", "cy"]);
  expect((await api.get("/history")).entries[0].changeCount).toBe(2);

  await page.goto("/rules/new");
  await form.addCondition("user", "matches");
  await form.button("Use a named list").click();
  await page.keyboard.type("contr");
  await page.getByRole("option", { name: "contractors" }).click();
  await expect(form.when).toContainText("3 values: ana, bo, cy");
  await form.expectJson({ when: group("allOf", compare("user", "matches", { list: "contractors" })) });
});

test.describe("where approval is required", () => {
  plainTest.use({ serverEnv: { USHER_REQUIRE_APPROVAL: "1" } });

  plainTest("an editor's save becomes a proposal, which the editor can amend", async ({ page, context, api }) => {
    const form = new RuleForm(page);
    await signIn(context, (await api.post("/users", { name: "ana", role: "editor" })).url);
    await page.goto("/rules/new");
    await form.jsonBox.fill(JSON.stringify(shared));
    await form.button("Save rule").click();
    const dialog = page.getByRole("alertdialog");
    await expect(dialog.getByRole("textbox")).toHaveCount(0);
    await form.button("Add to proposal", dialog).click();
    await form.field("Title").fill("Shared");
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(RULES_PAGE);

    await page.goto("/rules/new?proposal=1&edit=shared");
    await form.field("Value").fill("bo");
    await form.button("Save to proposal").click();
    await expect
      .poll(async () => (await api.get("/proposals/1")).edits)
      .toMatchObject([{ value: { when: user("bo") } }]);
  });
});

test("a rule can be duplicated and renamed", async ({ page, form, api }) => {
  await api.post(RULES, shared);
  await page.goto("/rules/new?from=shared");
  await form.save();
  await page.goto("/rules/edit/shared");
  await form.field("Rule Id").fill("renamed");
  await form.save();
  const { rules } = await api.get(RULES);
  expect(rules.slice(2).map(({ id }: { id: string }) => id)).toEqual(["renamed", "shared-copy"]);
});

test("a rule that denies everything is saved only with a reason", async ({ page, form, api }) => {
  await page.goto("/rules/new");
  await form.field("Rule Id").fill("closed");
  await form.addAction("Deny the request");
  await form.button("Save rule").click();
  await page.getByRole("alertdialog").or(page.getByRole("dialog")).getByRole("textbox").fill("Site shutdown");
  await page.locator("button[type=submit]").click();
  await expect(page).toHaveURL(RULES_PAGE);
  expect((await api.get(`${RULES}/closed`)).then).toEqual([{ kind: "Deny", params: {} }]);
});

test("a reservation is built with the same builder, which offers only the facts that it may use", async ({
  page,
  form,
  api,
}) => {
  await page.goto("/reservations/new");
  const hold = page.getByRole("region", { name: "Hold" });
  const during = page.getByRole("region", { name: "During" });
  await form.field("Reservation Id").fill("apollo");
  await form.field("Vendor", hold).fill("MLM");
  await form.field("Feature", hold).fill("MATLAB");
  await form.field("Seats", hold).fill("4");
  await form.addCondition("project", "is", "apollo");
  await expect(form.field("Fact", form.when)).not.toContainText(/server|pool|time/);
  await form.addCondition("time of day", "is between", undefined, during);
  await expect(form.field("Fact", during).locator("option")).toHaveText(["time of day", "day of week"]);
  await expect(form.summary).toContainText("4 seats of MLM:MATLAB");
  await expectAccessible(page);
  await form.save("Save reservation");
  expect(await api.get("/reservations/apollo")).toEqual({
    id: "apollo",
    vendor: "MLM",
    feature: "MATLAB",
    seats: 4,
    enabled: true,
    when: group("allOf", compare("project", "eq", "apollo")),
    during: group("allOf", compare("timeOfDay", "between", ["18:00", "08:00"])),
  });
});

test("a built-in rule is read-only for all, and any rule for a viewer, who can still dry-run it", async ({
  page,
  context,
  form,
  api,
}) => {
  await page.goto("/rules/edit/baseline-capacity-guard");
  await expect(form.field("Rule Id")).toBeDisabled();
  await expect(form.field("Rule Id")).toHaveAccessibleDescription("");
  await expect(form.button("Save rule")).toHaveCount(0);

  await api.post(RULES, shared);
  await signIn(context, (await api.post("/users", { name: "vi", role: "viewer" })).url);
  await page.goto("/rules/edit/shared");
  await expect(form.field("Value")).toBeDisabled();
  await expect(form.jsonBox).not.toBeEditable();
  await expect(form.button("Save rule").or(form.button("+ Condition"))).toHaveCount(0);
  await expect(form.dryRun).toContainText("admitted");
  await expectAccessible(page);
});
