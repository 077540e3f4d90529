import { expect, test } from "./support/fixtures.ts";

test.use({ demo: true });

/** Drives Chromium's own composition, as an input method does. */
async function inputMethod(page) {
  const devtools = await page.context().newCDPSession(page);
  return {
    compose: (text) =>
      devtools.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length }),
    pressEnter: () =>
      devtools.send("Input.dispatchKeyEvent", {
        type: "rawKeyDown",
        key: "Enter",
        code: "Enter",
        windowsVirtualKeyCode: 229,
      }),
    commit: (text) => devtools.send("Input.insertText", { text }),
  };
}

async function openRequest(page) {
  await page.goto("/rules/edit/sample-shed-load");
  const panel = page.getByRole("region", { name: "Dry run" });
  await panel.getByRole("button", { name: "Who and when" }).click();
  return {
    panel,
    groups: panel.getByRole("combobox", { name: "Groups" }),
    chips: panel.getByRole("button", { name: /^Remove / }).locator(".."),
  };
}

test("an input method's Enter and commas neither add nor split a chip", async ({ page }) => {
  const { groups, chips } = await openRequest(page);
  const ime = await inputMethod(page);
  await groups.focus();
  await ime.compose("せっけい、かい");
  await ime.pressEnter();
  await expect(groups).toHaveValue("せっけい、かい");
  await ime.commit("設計部");
  await expect(groups).toHaveValue("設計部");
  await expect(chips).toHaveCount(0);

  await page.keyboard.press("Enter");
  await expect(chips).toHaveText(["設計部"]);
  await expect(groups).toHaveValue("");
});

test("an input method's Enter does not submit a form", async ({ page, api }) => {
  await page.goto("/accounts");
  const { users } = await api.get("/users");
  await page.getByRole("button", { name: /^Invite/ }).click();
  const name = page.getByRole("dialog").getByRole("textbox");
  await name.focus();
  const ime = await inputMethod(page);
  await ime.compose("やまだ");
  await ime.pressEnter();
  await ime.commit("山田");
  await expect(name).toHaveValue("山田");

  await page.keyboard.press("Enter");
  await expect
    .poll(async () => (await api.get("/users")).users.map((user) => user.name))
    .toEqual([users[0].name, "山田"]);
});

test("full-width digits work in a number field, and junk is an error, not a zero", async ({ page }) => {
  const { panel } = await openRequest(page);
  const count = panel.getByLabel("Requests in the burst");
  await count.fill("");
  const ime = await inputMethod(page);
  await ime.compose("１");
  await ime.compose("１２");
  await ime.commit("１２");
  await expect(panel.getByRole("radio", { name: /^Request \d/ })).toHaveCount(12);

  await page.keyboard.press("ArrowUp");
  await expect(count).toHaveValue("13");
  await count.fill("1x");
  await expect(count).toHaveAccessibleDescription("Enter a number.");
});

test("commas, a pasted column and leaving the field all make chips, each once", async ({ page, context }) => {
  const { groups, chips } = await openRequest(page);
  await groups.pressSequentially("cae, Layout Team,");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText("eda\r\ncae\r\nqa\r\n"));
  await page.keyboard.press("ControlOrMeta+v");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("last");
  await page.keyboard.press("Tab");
  await expect(chips).toHaveText(["cae", "Layout Team", "eda", "last"]);
});

test("a combo box narrows its suggestions, and keeps text that is none of them", async ({ page }) => {
  const { panel } = await openRequest(page);
  const feature = page.getByRole("combobox", { name: "Feature", exact: true });
  await feature.fill("");
  await feature.pressSequentially("mat");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["MATLAB"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(feature).toHaveValue("MATLAB");
  await expect(page.getByRole("listbox")).toBeHidden();

  await feature.fill("");
  await feature.pressSequentially("sx");
  await expect(page.getByRole("listbox")).toBeHidden();
  await page.keyboard.press("ArrowDown");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["MATLAB", "Simulink", "solver"]);

  await feature.fill("nastran");
  await page.keyboard.press("Tab");
  await expect(panel.getByText(/of sample:nastran/)).toBeVisible();
});

test("chips are picked from suggestions, or typed past them", async ({ page }) => {
  await page.goto("/rules/edit/sample-shed-load");
  await page.getByRole("combobox", { name: "Operator" }).nth(1).selectOption("in");
  await page.getByRole("combobox", { name: "Value" }).nth(1).pressSequentially("mat");
  await page.getByRole("listbox").getByRole("option", { name: "MATLAB" }).click();
  await expect(page.getByRole("listbox")).toBeHidden();
  await page.keyboard.type("sx");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("button", { name: /^Remove (Simulink|MATLAB|sx)$/ })).toHaveCount(3);
});

test("a date without its time is an error, not a blank", async ({ page }) => {
  const { panel } = await openRequest(page);
  const time = panel.getByLabel("Time", { exact: true });
  await time.pressSequentially("0101");
  await expect(time).toHaveAccessibleDescription("Enter both the date and the time, or clear the field.");
});
