import type { Page } from "@playwright/test";
import { RULES } from "./support/api.ts";
import { expectAccessible } from "./support/axe.ts";
import { choose } from "./support/choose.ts";
import { pool, rule, when } from "./support/documents.ts";
import { expect, test } from "./support/fixtures.ts";
import { goTo } from "./support/navigation.ts";

const DENY = { kind: "Deny", params: {} };
const deny = (user: string, fields = {}) => rule("no-guests", [when("user", "eq", user)], DENY, fields);
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const proposing = (value) => ({ title: "Guests", edits: [{ kind: "rule", id: value.id, value }] });

test.describe("where approval is required", () => {
  test.use({ serverEnv: { USHER_REQUIRE_APPROVAL: "1" } });

  test("two people take a change from a draft to its scheduled time", async ({ api, colleague, usher }) => {
    test.slow();
    await api.put("/policy?override=set-up", { pools: [pool("MATLAB", 10)], rules: [deny("nobody")] });
    for (const user of ["eve", "eve", "ana"]) {
      await api.post("/admissions", { vendor: "MLM", feature: "MATLAB", user, clientHost: "n1" });
    }
    const [author, reviewer] = [await colleague("ana", "editor"), await colleague("bo", "editor")];

    await test.step("the author proposes a draft, and cannot approve or apply it", async () => {
      await author.goto("/rules/edit/no-guests");
      await author.getByLabel("Value", { exact: true }).and(author.locator("input")).fill("eve");
      await button(author, "Add to proposal").click();
      await author.getByRole("textbox", { name: "Title" }).fill("Keep <eve> out");
      await button(author, "Create proposal").click();
      await button(author, "Review").click();
      await expect(author.getByText("It needs the approval of an editor")).toBeVisible();
      await expect(button(author, "Apply now")).toBeDisabled();
      await expect(button(author, "Approve")).toHaveCount(0);
    });

    await test.step("the reviewer sees the change and its effect with no click, and approves", async () => {
      await reviewer.goto("/proposals");
      await reviewer.getByRole("link", { name: "Keep <eve> out" }).click();
      await expect(reviewer.getByRole("insertion")).toHaveText("eve");
      await expect(reviewer.getByRole("region", { name: "Findings" })).toContainText("nothing new");
      await expect(reviewer.getByRole("region", { name: "What would have happened" })).toContainText(/2 more/);
      await reviewer.getByRole("textbox", { name: "Your comment" }).fill("Not before the weekend.");
      await button(reviewer, "Comment").click();
      await button(reviewer, "Approve").click();
      await expect(author.getByRole("region", { name: "Discussion" })).toContainText(
        /Not before the weekend.*Approved/,
      );
      await expectAccessible(reviewer);
    });

    await test.step("the author schedules it in the server's zone, and nothing changes yet", async () => {
      await button(author, "Schedule").click();
      await author.getByLabel("Apply at", { exact: true }).fill("2099-01-10T06:00");
      await author.keyboard.press("Enter");
      await expect(author.getByText("It will be applied on 10 Jan 2099, 06:00 (Europe/Berlin)")).toBeVisible();
      expect(Date.parse((await api.get("/proposals/1")).scheduled.at)).toBe(Date.parse("2099-01-10T05:00:00Z"));
      expect(await api.get(`${RULES}/no-guests`)).toMatchObject(deny("nobody"));
    });

    await test.step("its time comes", async () => {
      await expect(button(author, "Change the time")).toBeDisabled();
      const data = { at: new Date(Date.now() + 1000).toISOString() };
      await expect(
        await reviewer.request.post("/api/v1/proposals/1/apply", { data, headers: { origin: usher.url } }),
      ).toBeOK();
      await expect(reviewer.getByText("Applied as revision 2")).toBeVisible();
      expect(await api.get(`${RULES}/no-guests`)).toMatchObject(deny("eve"));
      await goTo(reviewer, "History");
      await expect(reviewer.getByRole("region", { name: "Revision 2" })).toContainText(
        /Keep <eve> out.*written by ana · approved by bo · applied by bo/,
      );
    });
  });
});

test.describe("with samples, where approval is required", () => {
  test.use({ demo: true, serverEnv: { USHER_REQUIRE_APPROVAL: "1" } });

  test("an editor proposes their removal, and history says that an admin skipped approval", async ({
    page,
    colleague,
  }) => {
    const editor = await colleague("ana", "editor");
    await editor.goto("/");
    await button(editor, "Remove samples").click();
    await button(editor, "Add to proposal").click();
    await editor.getByRole("textbox", { name: "Title" }).fill("No samples");
    await button(editor, "Create proposal").dblclick();
    await expect(button(editor, "Review")).toBeVisible();

    await page.goto("/proposals/1");
    await button(page, "Apply now").click();
    await expect(page.getByRole("alertdialog")).not.toContainText("sample-login-node-is-denied");
    await page.getByRole("alertdialog").getByRole("textbox").fill("Nobody else is in");
    await page.keyboard.press("Enter");
    await expect(page.getByText("Applied as revision 2")).toBeVisible();
    await goTo(page, "History");
    await expect(page.getByRole("region", { name: "Revision 2" })).toContainText("without the approval");
  });
});

test("a double-click applies once, and a proposal that changed nothing says so", async ({ page, api }) => {
  await api.post(RULES, deny("eve"));
  await api.post("/proposals", proposing(deny("eve")));
  await page.goto("/proposals/1");
  const writes: string[] = [];
  page.on("request", (request) => request.url().includes("/apply") && writes.push(request.url()));
  await button(page, "Apply now").dblclick();
  await expect(page.getByText("It changed nothing, so there is no new revision.")).toBeVisible();
  expect(writes).toHaveLength(1);
});

test("the second of two scheduled changes to one rule says that it will fail", async ({ page, api }) => {
  for (const [index, user] of ["eve", "bo"].entries()) {
    await api.post("/proposals", proposing(deny(user)));
    await api.post(`/proposals/${index + 1}/apply`, { at: `2099-01-1${index}T05:00:00Z` });
  }
  await page.goto("/attention");
  await page.getByRole("link", { name: "Review" }).click();
  await expect(page.getByText("Proposal 1, “Guests”, is scheduled before it")).toBeVisible();
  await expect(page.getByText("It will be applied")).toHaveCount(0);
});

test("a schedule that meets a conflict is announced, merged and applied", async ({ page, api }) => {
  await api.post(RULES, deny("nobody"));
  await api.post("/proposals", proposing(deny("eve")));
  await api.post("/proposals/1/apply", { at: new Date(Date.now() + 5000).toISOString() });
  await api.put(`${RULES}/no-guests`, deny("nobody", { priority: 7 }));
  await expect.poll(async () => (await api.get("/proposals/1")).state).toBe("open");

  await page.goto("/attention");
  await expect(page.getByText("A scheduled proposal was not applied: Guests")).toBeVisible();
  await page.getByRole("link", { name: "Review" }).click();
  await expect(button(page, "Apply now")).toBeDisabled();
  await button(page, "Resolve").click();
  await button(page, "Keep both changes").click();
  await button(page, "Apply now").click();
  await expect(page.getByText("Applied as revision 3")).toBeVisible();
  expect(await api.get(`${RULES}/no-guests`)).toMatchObject(deny("eve", { priority: 7 }));
});

test("a proposal that changes while it is open cannot be approved unread", async ({ page, api }) => {
  await api.post("/proposals", proposing(deny("eve")));
  await page.goto("/proposals/1");
  await expect(button(page, "Approve")).toBeEnabled();
  await api.put("/proposals/1", proposing(deny("ana")));
  await expect(page.getByText("When user is ana, deny the request.")).toBeVisible();
  await expect(button(page, "Approve")).toBeDisabled();
  await button(page, "I have read it").click();
  await button(page, "Approve").click();
  await expect.poll(async () => (await api.get("/proposals/1")).state).toBe("approved");
});

test("selected rules join a proposal, which says what they replace, and one is taken out", async ({ page, api }) => {
  await api.put("/policy", { rules: [deny("eve"), deny("bo", { id: "no-bo" })] });
  await api.post("/proposals", proposing(deny("ana")));
  await page.goto("/");
  await page.getByRole("checkbox", { name: "Select all" }).press("Space");
  await button(page, "Propose").click();
  await page.getByRole("menuitem", { name: "Disable" }).click();
  await choose(page, "Proposal", "Guests");
  await expect(page.getByRole("dialog")).toContainText("It already changes no-guests.");
  await button(page, "Add").click();
  await button(page, "Review").click();
  await expect(page.getByText("0 added, 2 changed, 0 removed")).toBeVisible();

  await button(page, "Actions for no-bo").click();
  await page.getByRole("menuitem", { name: "Take out" }).click();
  await button(page, "Take out of the proposal").click();
  await expect(page.getByText("0 added, 1 changed, 0 removed")).toBeVisible();
  await expect(button(page, "Apply now")).toBeEnabled();
  expect((await api.get("/proposals/1")).edits).toMatchObject([{ value: deny("eve", { enabled: false }) }]);
});

test("a new proposal whose answer is lost is opened once", async ({ page, api }) => {
  await page.goto("/lists/new");
  await page.getByLabel("List Id").fill("guests");
  await page.getByLabel("Values").fill("eve");
  await page.getByRole("button", { name: "Add to proposal" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Title").fill("Guests");
  let losses = 1;
  await page.route("**/api/v1/proposals", async (route) => {
    if (route.request().method() !== "POST" || losses-- <= 0) return route.fallback();
    await route.fetch();
    await route.abort();
  });
  await dialog.getByLabel("Title").press("Enter");
  await expect(dialog).toBeHidden();
  expect([losses, (await api.get("/proposals")).proposals.length]).toEqual([-1, 1]);
});

test("work in a proposal that is applied meanwhile goes into a new one without a conflict", async ({ page, api }) => {
  await api.post(RULES, deny("nobody"));
  const { id } = await api.post("/proposals", proposing(deny("eve")));
  await page.goto(`/rules/edit/no-guests?proposal=${id}`);
  await page.getByLabel("Value", { exact: true }).and(page.locator("input")).fill("bo");
  await api.post(`/proposals/${id}/apply`, {});
  await page.reload();
  await button(page, "Add to proposal").click();
  await page.getByRole("textbox", { name: "Title" }).fill("Then bo");
  await button(page, "Create proposal").click();
  await button(page, "Review").click();
  await expect(button(page, "Apply now")).toBeEnabled();
  await expect(page.getByText("Conflict", { exact: true })).toHaveCount(0);
});
