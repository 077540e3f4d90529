import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./editor/fixtures.ts";
import { compare, group, LIC01, LIC02, RULES, RULES_PAGE, user } from "./editor/rule-form.ts";
import { expectAccessible } from "./support/axe.ts";

async function tabTo(page: Page, target: Locator, key = "Tab"): Promise<void> {
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  throw new Error(`${key} never reached ${target}`);
}

/** Types as an input method does: the reading, then Enter to confirm the conversion. */
async function compose(page: Page, reading: string, converted: string): Promise<void> {
  const session = await page.context().newCDPSession(page);
  for (const text of [reading, converted]) {
    await session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  }
  await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await session.send("Input.insertText", { text: converted });
  await session.detach();
}

test("a rule is built and saved by keyboard alone", async ({ page, form, api }) => {
  const { keyboard } = page;
  await page.goto("/rules/new");
  await tabTo(page, form.field("Rule Id"));
  await keyboard.type("by-keys");
  await tabTo(page, form.button("+ Condition"));
  await keyboard.press("Enter");
  await expect(form.field("Fact")).toBeFocused();
  await keyboard.press("ArrowDown");
  await tabTo(page, form.field("Value"));
  await keyboard.type("ana");

  await tabTo(page, form.button("+ Add action"));
  await keyboard.press("Enter");
  await expect(page.getByRole("menuitem", { name: "Cascade" })).toBeFocused();
  await keyboard.press("Enter");
  for (const name of ["lic01", "lic02"]) {
    await expect(form.field("Server").last()).toBeFocused();
    await keyboard.type(name);
    await expect(page.getByRole("listbox").getByRole("option")).toHaveCount(1);
    await keyboard.press("ArrowDown");
    await keyboard.press("Enter");
    await tabTo(page, name === "lic01" ? form.button("+ Add server") : form.button("Move server up").last());
    await keyboard.press("Enter");
  }
  await expect(form.button("Move server down").first()).toBeFocused();
  await tabTo(page, form.button("Save rule"), "Shift+Tab");
  await keyboard.press("Enter");
  await expect(page).toHaveURL(RULES_PAGE);
  expect(await api.get(`${RULES}/by-keys`)).toMatchObject({
    when: group("allOf", user("ana")),
    then: [{ kind: "Cascade", params: { servers: [LIC02, LIC01] } }],
  });
});

test("axe finds nothing with every kind of control on the page, at 390 px", async ({ page, form, api }) => {
  const items = [
    compare("feature", "eq", "matlab"),
    compare("timeOfDay", "between", ["18:00", "08:00"]),
    group("anyOf", compare("dayOfWeek", "in", ["Sat"]), compare("serverHealthy", "eq", true)),
    group("not", compare("user", "in", ["ana", "bo"]), compare("poolSaturationPct", "gte", 95)),
  ];
  const then = [
    { kind: "Cascade", params: { servers: [{ target: LIC01, maxUsagePct: 80 }, "elsewhere"] } },
    { kind: "WeightedRoundRobin", params: { servers: [{ target: LIC02, weight: 2 }] } },
    { kind: "KeepOff", params: { target: "@candidate" } },
    { kind: "Deny" },
    { kind: "Throttle" },
    { kind: "Limit", params: { pct: 30, borrow: true } },
  ];
  await api.post(RULES, { id: "all", when: group("allOf", ...items), then });
  await page.setViewportSize({ width: 390, height: 1024 });
  await page.goto("/rules/edit/all");
  await expect(form.button("Change to MATLAB")).toBeVisible();
  await expect(form.when.getByRole("img").first()).toBeVisible();
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
});

test.describe("in Japanese", () => {
  test.use({ locale: "ja" });

  test("an input method neither submits nor splits a value, and full-width digits are numbers", async ({
    page,
    form,
    api,
  }) => {
    await page.goto("/rules/new");
    await form.field("ルール ID").fill("nihongo");
    await form.field("優先度").fill("");
    await compose(page, "２", "２０");
    await form.field("説明").focus();
    await compose(page, "せっけいぶ", "設計部");

    await form.button("+ 条件").click();
    await form.field("項目").selectOption({ label: "ユーザーのグループ" });
    await form.field("値").focus();
    await compose(page, "せっけい", "設計");
    await compose(page, "にか", "二課");
    await page.keyboard.press("Enter");
    await form.button("+ 条件").click();
    await form.field("項目").last().selectOption({ label: "要求シート数" });
    await form.field("演算子").last().selectOption("in");
    await form.field("値").last().focus();
    await compose(page, "１、２", "１、２、１６");
    await form.button("+ アクションを追加").click();
    await page.getByRole("menuitem", { name: "リクエストを拒否する" }).click();
    await form.field("理由").focus();
    await compose(page, "てんけん", "点検");
    await compose(page, "ちゅう", "中");

    await expect(page.getByRole("region", { name: "要約" })).toHaveText(/設計二課.*16.*拒否/);
    await form.save("ルールを保存");
    expect(await api.get(`${RULES}/nihongo`)).toMatchObject({
      priority: 20,
      description: "設計部",
      then: [{ kind: "Deny", params: { reason: "点検中" } }],
      when: group(
        "allOf",
        compare("userGroups", "containsAny", ["設計二課"]),
        compare("seatsRequested", "in", [1, 2, 16]),
      ),
    });
  });
});

test("the summary grows with its sentence, and says when the rule is not always in effect", async ({ page, form }) => {
  await page.goto("/rules/new");
  await form.addCondition("user", "is", "ana");
  const height = () => form.summary.evaluate((summary) => summary.clientHeight);
  const oneLine = await height();
  await form.field("Value").fill("a long name ".repeat(12));
  await expect.poll(height).toBeGreaterThan(oneLine);
  await form.field("Value").fill("ana");
  await expect.poll(height).toBe(oneLine);

  await form.field("Effective from").fill("2031-03-01T18:00");
  await page.getByRole("switch", { name: "Enabled" }).press("Space");
  await expect(form.summary.getByText(/^Disabled · Effective from .*2031.*18:00/)).toBeInViewport({ ratio: 1 });
});
