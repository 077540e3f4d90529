import { expect, test } from "./editor/fixtures.ts";
import { compare, group, LIC01, LIC02 } from "./editor/rule-form.ts";
import { goTo } from "./support/navigation.ts";

const job = { vendor: "MLM", feature: "MATLAB", user: "ana", clientHost: "n1" };

test("a drain is scheduled for one weekend, in the server's zone", async ({ page, form, api }) => {
  await page.goto("/rules/new?template=drain-server");
  await form.pickServer("lic01");
  await form.field("Effective from").fill("2099-01-10T00:00");
  await form.field("Effective to").fill("2099-01-12T00:00");
  await expect(form.dryRun).toContainText("Kept off by drain-server");
  await form.save();
  await expect(page.getByRole("row", { name: "drain-server" })).toContainText(/Scheduled.*10 Jan 2099/);

  const atMs = [0, 1, 48 * 3_600_000, 48 * 3_600_000 + 1];
  const requests = atMs.map((at) => ({ ...job, atMs: at, durationMs: 1 }));
  const { results } = await api.post("/simulate", { start: "2099-01-09T22:59:59.999Z", requests });
  expect(results).toMatchObject([LIC01, LIC02, LIC02, LIC01].map((server) => ({ server })));
});

test("a group is capped, and Live says why its next job waits", async ({ page, form, api }) => {
  await page.goto("/rules/new?template=cap-user-seats");
  await form.addCondition("user groups", "includes any of", "students");
  await expect(form.dryRun).toContainText("12 admitted · 4 waited");
  await form.save();

  const student = { ...job, groups: ["students"] };
  await api.post("/admissions", { ...student, seats: 8 });
  await expect(api.post("/admissions", student)).rejects.toThrow("NoCapacity");
  await api.post("/admissions", { ...job, user: "bo", seats: 9 });
  await goTo(page, "Live");
  await page.getByRole("row", { name: "No capacity" }).getByText("Why?").click();
  await expect(page.getByRole("dialog")).toContainText("cap-user-seats allows 8 seats, with 8 held already");
});

test.describe("in Japanese", () => {
  test.use({ locale: "ja" });

  test("seats are reserved for a project, and the dry run shows them held back", async ({ page, form, api }) => {
    await page.goto("/reservations/new");
    const hold = page.getByRole("region", { name: "予約するシート" });
    await form.field("予約 ID").fill("apollo");
    await form.field("ベンダー", hold).fill("MLM");
    await form.field("フィーチャー", hold).fill("MATLAB");
    await form.field("シート数", hold).fill("４");
    await form.button("+ 条件").first().click();
    await form.field("項目").selectOption("project");
    await form.field("値").fill("apollo");
    await expect(page.getByRole("region", { name: "ドライラン" })).toContainText(
      /許可 26 件.*空きなし 4 件.*予約 apollo/,
    );
    await form.save("予約を保存");
    expect(await api.get("/reservations/apollo")).toMatchObject({
      seats: 4,
      when: group("allOf", compare("project", "eq", "apollo")),
    });
  });
});
