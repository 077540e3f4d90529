import { expect, test } from "./editor/fixtures.ts";
import { compare, group, RULES, RULES_PAGE, rule, user } from "./editor/rule-form.ts";

const [ana, bo, cy] = [user("ana"), user("bo"), user("cy")];
const nested = (levels: number): object => (levels === 0 ? ana : group("allOf", nested(levels - 1)));

test("a Not group and two conditions on one fact are saved, reopened and saved again as the same JSON", async ({
  page,
  form,
  api,
}) => {
  await page.goto("/rules/new");
  await form.field("Rule Id").fill("not-them");
  await form.addCondition("feature", "is", "sim");
  await form.addCondition("seats requested", "is at least", "2");
  await form.addCondition("seats requested", "is at most", "8");
  await form.button("+ Group").click();
  await page.getByRole("radio", { name: "Not" }).last().click();
  await form.addCondition("user", "is one of", "ana, bo", page.getByRole("group", { name: "Not" }));
  await form.addAction("Round-robin across servers");
  await form.save();

  const first = await api.get(`${RULES}/not-them`);
  const seats = [compare("seatsRequested", "gte", 2), compare("seatsRequested", "lte", 8)];
  expect(first.when).toEqual(
    group("allOf", compare("feature", "eq", "sim"), ...seats, group("not", compare("user", "in", ["ana", "bo"]))),
  );
  await page.goto("/rules/edit/not-them");
  await form.save();
  expect(JSON.stringify(await api.get(`${RULES}/not-them`))).toBe(JSON.stringify(first));
});

test("another type of fact resets the operator and value, and a list of numbers saves numbers", async ({
  page,
  form,
  api,
}) => {
  await page.goto("/rules/new?template=spread-evenly");
  await form.button("Remove condition").click();
  await form.addCondition("user", "matches", "a*");
  await form.field("Fact").selectOption({ label: "seats requested" });
  await expect(form.field("Operator")).toHaveValue("eq");
  await expect(form.field("Value")).toHaveValue("");
  await form.field("Operator").selectOption({ label: "is one of" });
  await form.field("Value").pressSequentially("1, 2, 16");
  await expect(form.summary).toContainText("16");
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page).toHaveURL(RULES_PAGE);
  expect((await api.get(`${RULES}/spread-evenly`)).when.items).toEqual([compare("seatsRequested", "in", [1, 2, 16])]);
});

test("times, days, networks and yes or no each have their own control, and times name the server's zone", async ({
  page,
  form,
}) => {
  await page.goto("/rules/new");
  await form.field("Effective from").fill("2027-07-01T09:00");
  await form.addCondition("time of day", "is between");
  await form.field("Start time").fill("22:30");
  await expect(form.when).toContainText("Europe/Berlin · runs past midnight");
  await form.addCondition("day of week", "is one of");
  for (const day of ["Sun", "Sat", "Mon"]) await form.button(day).click();
  await form.addCondition("client host", "is in network", "10.1");
  await expect(form.field("Value")).toHaveAccessibleDescription(/CIDR/);
  await form.field("Value").fill("10.1.0.0/16");
  await form.addCondition("server is healthy", "is");
  await form.when.getByRole("radio", { name: "no", exact: true }).click();
  await form.expectJson({
    effectiveFrom: "2027-07-01T09:00:00+02:00",
    when: group(
      "allOf",
      compare("timeOfDay", "between", ["22:30", "08:00"]),
      compare("dayOfWeek", "in", ["Sat", "Sun"]),
      compare("clientHost", "inNetwork", "10.1.0.0/16"),
      compare("serverHealthy", "eq", false),
    ),
  });
});

test("a condition moves by drag and by the arrow keys, and a group cannot be dropped inside itself", async ({
  page,
  form,
  api,
}) => {
  await api.post(RULES, rule("moves", group("allOf", ana, bo, group("anyOf", cy))));
  await page.goto("/rules/edit/moves");
  const inner = page.getByRole("group", { name: "Any Of" });
  await form.button("Move condition").first().dragTo(form.button("+ Condition", inner));
  await form.expectJson({ when: group("allOf", bo, group("anyOf", cy, ana)) });

  await form.button("Move group").dragTo(form.button("+ Condition", inner));
  await expect(page.getByText("A group cannot be moved inside itself.")).toBeVisible();
  await form.button("Move group").dragTo(form.button("Move condition").first(), { targetPosition: { x: 5, y: 2 } });
  await form.expectJson({ when: group("allOf", group("anyOf", cy, ana), bo) });

  await form.button("Move condition").last().focus();
  for (let step = 0; step < 2; step++) await page.keyboard.press("ArrowUp");
  await form.expectJson({ when: group("allOf", group("anyOf", cy, bo, ana)) });
  await expect(form.button("Move condition").nth(1)).toBeFocused();
  await expect(page.getByText("Moved to 2 of 3, at level 2")).toBeAttached();
});

test("moving a group cannot pass the depth limit", async ({ page, form, api }) => {
  const when = group("allOf", group("anyOf", bo), nested(31));
  await api.post(RULES, rule("deep", when));
  await page.goto("/rules/edit/deep");
  await form
    .button("Move group")
    .nth(1)
    .dragTo(form.button("+ Condition", page.getByRole("group", { name: "Any Of" })));
  await expect(page.getByText("Groups can be nested only 32 levels deep.")).toBeVisible();
  await form.expectJson({ when });
});

test("undo takes back a run of typing at once, and covers fields, conditions and actions", async ({
  page,
  form,
  api,
}) => {
  await api.post(RULES, rule("undone", group("allOf", ana)));
  // A clock that stands still makes every run of typing unbroken, however slow the machine.
  await page.clock.setFixedTime(new Date());
  await page.goto("/rules/edit/undone");
  const before = await form.jsonBox.inputValue();
  await form.field("Description").pressSequentially("three words here");
  await form.button("Duplicate condition").click();
  await form.button("Remove action").click();
  const after = await form.jsonBox.inputValue();

  for (let step = 0; step < 3; step++) await page.keyboard.press("ControlOrMeta+z");
  await expect(form.jsonBox).toHaveValue(before);
  await expect(form.button("Undo")).toBeDisabled();
  for (let step = 0; step < 3; step++) await form.button("Redo").click();
  await expect(form.jsonBox).toHaveValue(after);
  await form.expectJson({ description: "three words here", when: group("allOf", ana, ana), then: [] });
});

test("the request picked in the dry run lights up the conditions", async ({ page, form, api }) => {
  await api.post(
    RULES,
    rule("lit", group("anyOf", compare("feature", "eq", "MATLAB"), compare("poolTotalSeats", "gt", 99))),
  );
  await page.goto("/rules/edit/lit");
  await expect(form.when.getByRole("img", { name: "True for the picked request (saw MATLAB)" })).toBeVisible();
  await expect(form.when.getByRole("img", { name: "False for the picked request (saw 30)" })).toBeVisible();
});

test("in a large rule, a far group is drawn on scrolling, and its selects work by keyboard", async ({
  page,
  form,
  api,
}) => {
  const groups = Array.from({ length: 8 }, (_, outer) =>
    group("anyOf", ...Array.from({ length: 10 }, (_, inner) => user(`u${outer}${inner}`))),
  );
  await api.post(RULES, rule("large", group("anyOf", ...groups)));
  await page.goto("/rules/edit/large");
  await expect(form.field("Value").first()).toHaveValue("u00");
  expect(await form.field("Value").count()).toBeLessThan(30);
  await expect(async () => {
    await page.mouse.wheel(0, 500);
    await expect(form.field("Value").last()).toHaveValue("u79", { timeout: 200 });
  }).toPass({ intervals: [0] });

  await form.field("Operator").last().press("ArrowDown");
  await form.save();
  expect((await api.get(`${RULES}/large`)).when.items[7].items[9]).toMatchObject({ op: "ne", value: "u79" });
});

test("a rule of 2,000 conditions mounts only what is near, and still reaches an error at its end", async ({
  page,
  form,
  api,
}) => {
  const users = Array.from({ length: 2000 }, (_, index) => user(`u${index}`));
  await api.post(RULES, rule("large", group("anyOf", ...users)));
  await page.goto("/rules/edit/large");
  await expect(form.field("Value").first()).toHaveValue("u0");
  expect(await form.field("Value").count()).toBeLessThan(100);
  await form.button("+ Condition").click();
  await expect(page.getByText("The limit is 2,000 conditions.")).toBeVisible();
  await expect(form.field("Value").last()).toHaveValue("u1999");

  await form.field("Value").last().clear();
  await page.goto("/rules/edit/large");
  await form.button("Save rule").click();
  await expect(form.field("Value").last()).toBeFocused();
  await expect(form.field("Value").last()).toBeInViewport();
  await page.keyboard.type("last");
  await form.save();
  expect((await api.get(`${RULES}/large`)).when.items).toEqual([...users.slice(0, -1), user("last")]);
});
