import type { Locator } from "@playwright/test";
import { RULES } from "./support/api.ts";
import { expectAccessible } from "./support/axe.ts";
import { choose } from "./support/choose.ts";
import { rule, when } from "./support/documents.ts";
import { expect, test } from "./support/fixtures.ts";

const DENY = { kind: "Deny", params: {} };

function paste(field: Locator, text: string): Promise<void> {
  return field.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", pasted);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

test("a list is pasted from a spreadsheet, deleted and brought back", async ({ page, api }) => {
  await page.goto("/lists");
  await page.getByRole("link", { name: "New list" }).click();
  await page.getByLabel("List Id").fill("contractors");
  await paste(page.getByLabel("Values"), 'Name\tLogin\r\n"Lee, Ana"\tana\r\nBo\t007\r\n');
  await choose(page, "Take", "Column 2: Login");
  await page.getByLabel("Rows to leave out").fill("1");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Add 2 values" }).click();
  await page.reload();
  await expect(page.getByLabel("Values")).toHaveValue("ana\n007");
  await page.getByRole("button", { name: "Save", exact: true }).click();

  await page.getByRole("button", { name: "Actions for contractors" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("row", { name: "contractors" })).toContainText("2 values");
  expect(await api.get("/lists/contractors")).toEqual({ id: "contractors", values: ["ana", "007"] });
});

test("the preview names the rules that a list changes, and a colleague's values are kept", async ({ page, api }) => {
  await api.post("/lists", { id: "guests", values: ["eve"] });
  await api.post(RULES, rule("no-guests", [when("user", "in", { list: "guests" })], DENY));
  await page.goto("/lists/edit/guests");
  await page.getByLabel("Values").fill("eve\nbo");
  await expect(page.getByRole("region", { name: "What saving would change" })).toContainText(
    /Changing the list guests changes:\s*no-guests/,
  );
  await expectAccessible(page);

  await api.put("/lists/guests", { id: "guests", values: ["eve", "cy"] });
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.getByRole("button", { name: "Keep both changes" }).click();
  await page.getByRole("button", { name: "Actions for guests" }).click();
  await expect(page.getByRole("menuitem", { name: "Delete" })).toBeDisabled();
  expect((await api.get("/lists/guests")).values.toSorted()).toEqual(["bo", "cy", "eve"]);
});

test("a value that does not suit a rule is named, and the text is kept", async ({ page, api }) => {
  await api.post("/lists", { id: "labs", values: ["10.0.0.0/8"] });
  await api.post(RULES, rule("no-labs", [when("clientHost", "inNetwork", { list: "labs" })], DENY));
  await page.goto("/lists/edit/labs");
  await page.getByLabel("Values").fill("10.0.0.0/8\nlab-7");
  await expect(page.getByRole("alert")).toContainText("lab-7");
  await expect(page.getByRole("alert")).not.toContainText("edits.0");
  await expect(page.getByLabel("Values")).toHaveValue("10.0.0.0/8\nlab-7");
});

test("what is typed during a save is kept, and giving way to a colleague can be undone", async ({ page, api }) => {
  await api.post("/lists", { id: "guests", values: ["eve"] });
  await page.goto("/lists/edit/guests");
  const [values, save] = [page.getByLabel("Values"), page.getByRole("button", { name: "Save", exact: true })];
  await values.fill("eve\nbo");
  await page.route("**/edits", (route) => values.fill("eve\nbo\ncy").then(() => route.continue()), { times: 1 });
  await save.click();
  await expect(page.getByText("Saved guests")).toBeVisible();
  await expect(values).toHaveValue("eve\nbo\ncy");

  await api.put("/lists/guests", { id: "guests", values: ["di"] });
  await save.click();
  await page.getByRole("button", { name: "Use their version" }).click();
  await expect(values).toHaveValue("di");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(values).toHaveValue("eve\nbo\ncy");
});
