import { expect, test } from "./editor/fixtures.ts";
import { LIC01, LIC02, RULES } from "./editor/rule-form.ts";
import { rule, when } from "./support/documents.ts";
import { goTo } from "./support/navigation.ts";

test("a wrong rule is caught as it is written, and a harmful change is rolled back", async ({ page, api, form }) => {
  test.slow();
  const findings = page.getByRole("region", { name: "Findings" });
  await api.post(
    RULES,
    rule(
      "matlab-home",
      [when("feature", "eq", "MATLAB")],
      { kind: "SendTo", params: { target: LIC01 } },
      { priority: 50 },
    ),
  );

  await test.step("write a shadowed rule, and see why", async () => {
    await page.goto("/rules/new");
    await form.field("Rule Id").fill("gpu-jobs");
    await form.addCondition("feature", "is", "MATLAB");
    await form.addCondition("queue", "is", "gpu");
    await form.addAction("Send to a specific server");
    await form.pickServer("lic02");
    await expect(findings).toContainText(/Shadowed.*gpu-jobs never runs.*matlab-home ends the pass first/);
  });

  await test.step("open a conflict's witness", async () => {
    await form.field("Priority").fill("50");
    await expect(findings).toContainText("Conflicting sends");
    await findings.getByRole("button", { name: "Show in dry run" }).click();
    await expect(form.dryRun.getByRole("radio", { name: "One request" })).toBeChecked();
    await expect(form.dryRun).toContainText(/ignored/);
  });

  await test.step("fix it, and keep the answer as a check", async () => {
    await form.field("Priority").fill("40");
    await expect(findings).toBeHidden();
    await expect(form.dryRun).toContainText(`Admitted on ${LIC02}`);
    await form.button("Keep as check").click();
    await expect(page.getByRole("dialog")).toContainText("(queue gpu) must land on lic02.");
    await form.field("Check Id").fill("gpu-on-lic02");
    await form.button("Save check").click();
    await expect(page.getByRole("dialog")).toBeHidden();
    await form.save();
    expect((await api.get("/checks")).results).toMatchObject([{ passed: true, server: LIC02 }]);
  });

  await test.step("break the check, with a reason", async () => {
    await page.getByRole("switch", { name: "Enable gpu-jobs" }).press("Space");
    const dialog = page.getByRole("alertdialog", { name: "This change needs a reason" });
    await expect(dialog).toContainText(/gpu-on-lic02.*must land on lic02.*It lands on lic01/);
    await dialog.getByLabel("Reason").fill("lic02 is being moved");
    await dialog.getByRole("button", { name: "Override" }).click();
    await expect.poll(async () => (await api.get(`${RULES}/gpu-jobs`)).enabled).toBe(false);
    await goTo(page, "Checks");
    await expect(page.getByRole("row", { name: "gpu-on-lic02" })).toContainText("Failing");
  });

  await test.step("roll back", async () => {
    await goTo(page, "History");
    await expect(page.getByRole("region", { name: "Revision 5" })).toContainText(
      /Overridden: lic02 is being moved.*Disabled/,
    );
    await form.button("Roll back").click();
    await expect(page.getByRole("dialog")).toContainText("Enabled.");
    await form.button("Roll back", page.getByRole("dialog")).click();
    await expect(page.getByRole("region", { name: "Revision 6" })).toContainText("Restored from revision 4");
    await goTo(page, "Checks");
    await expect(page.getByRole("row", { name: "gpu-on-lic02" })).toContainText("Passing");
  });
});
