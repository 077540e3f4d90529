import { expect, test } from "./editor/fixtures.ts";
import { compare, group, LIC01, LIC02, LIC03, RULES, type RuleForm } from "./editor/rule-form.ts";

interface Case {
  name: string;
  fill?: (form: RuleForm) => Promise<void>;
  stored: object;
  /** What a burst of 12 does: the seats that land on each server, or what the dry run says. */
  burst: number[] | RegExp;
}

async function runBurst(form: RuleForm, count: number): Promise<void> {
  await form.dryRun.getByRole("radio", { name: "Burst" }).click();
  await form.field("Requests in the burst").fill(String(count));
  await form.field("Milliseconds between requests").fill("0");
}

async function expectLanded(form: RuleForm, seats: number[]): Promise<void> {
  await expect(form.dryRun.getByText(/^\+\d+ seats?$/)).toHaveText(seats.map((count) => new RegExp(`^\\+${count} `)));
}

const CASES: Case[] = [
  {
    name: "Cascade across servers in priority order",
    async fill(form) {
      await form.pickServer("lic03");
      await form.field("Spill").selectOption({ label: "until seats used" });
      await form.field("Seats", form.actions).fill("3");
      await form.button("+ Add server").click();
      await form.pickServer("lic01");
      await form.button("+ Add server").click();
      await form.pickServer("lic02");
      await form.field("Spill").last().selectOption({ label: "until % used" });
      await form.field("Percent of total").fill("70");
      await form.button("Move server up").last().click();
    },
    stored: {
      kind: "Cascade",
      params: { servers: [{ target: LIC03, maxSeats: 3 }, { target: LIC02, maxUsagePct: 70 }, LIC01] },
    },
    burst: [2, 7, 3],
  },
  { name: "Round-robin across servers", stored: { kind: "RoundRobin", params: {} }, burst: [4, 4, 4] },
  {
    name: "Weighted round-robin by capacity",
    async fill(form) {
      await form.pickServer("lic01");
      await form.field("Weight").fill("3");
      await form.button("+ Add server").click();
      await form.pickServer("lic02");
      await form.field("Weight").last().fill("2");
      await expect(form.actions).toContainText(/50%.*33%.*1 server that is not listed weighs 1, and gets 17%/);
    },
    stored: {
      kind: "WeightedRoundRobin",
      params: {
        servers: [
          { target: LIC01, weight: 3 },
          { target: LIC02, weight: 2 },
        ],
      },
    },
    burst: [6, 4, 2],
  },
  {
    name: "Prefer a server",
    fill: (form) => form.pickServer("lic02"),
    stored: { kind: "Prefer", params: { target: LIC02 } },
    burst: [1, 10, 1],
  },
  {
    name: "Send to a specific server",
    fill: (form) => form.pickServer("lic03"),
    stored: { kind: "SendTo", params: { target: LIC03 } },
    burst: /10 admitted · 2 without capacity/,
  },
  {
    name: "Keep off a server",
    fill: (form) => form.pickServer("lic01"),
    stored: { kind: "KeepOff", params: { target: LIC01 } },
    burst: [0, 6, 6],
  },
  {
    name: "Deny the request",
    fill: (form) => form.field("Reason").fill("Use <b>sbatch</b>"),
    stored: { kind: "Deny", params: { reason: "Use <b>sbatch</b>" } },
    burst: /12 denied.*Use <b>sbatch<\/b>/,
  },
  {
    name: "Throttle or hold dispatch",
    // The hold is left blank, which must mean the default and never 0.
    fill: (form) => form.field("Max per second").fill("4"),
    stored: { kind: "Throttle", params: { maxPerSecond: 4 } },
    burst: /12 admitted · longest hold 2 s/,
  },
  {
    name: "Make the job wait",
    fill: (form) => form.field("Reason").fill("Frozen"),
    stored: { kind: "Wait", params: { reason: "Frozen" } },
    burst: /12 never start/,
  },
  {
    name: "Limit the seats held",
    async fill(form) {
      await form.field("Unit").selectOption({ label: "% of the pool" });
      await form.field("At most").fill("10");
      await expect(form.actions).toContainText("3 of today's 30 seats");
      await form.field("Counted for").selectOption({ label: "each user" });
      await form.actions.getByText("Lend idle seats").click();
      await form.expectJson({ then: [{ kind: "Limit", params: { pct: 10, per: "user", borrow: true } }] });
      await form.button("Undo").click();
    },
    stored: { kind: "Limit", params: { pct: 10, per: "user" } },
    burst: /12 admitted · 9 waited, up to 1.5 hrs/,
  },
];

for (const { name, fill, stored, burst } of CASES) {
  test(`"${name}" is built through the controls, dry-run and stored`, async ({ page, form, api }) => {
    await page.goto("/rules/new");
    await form.field("Rule Id").fill("built");
    await form.addCondition("feature", "is", "MATLAB");
    await form.addAction(name);
    await fill?.(form);

    const when = group("allOf", compare("feature", "eq", "MATLAB"));
    const expected = { id: "built", ruleSet: "router-admission", when, then: [stored], priority: 100, enabled: true };
    await form.expectJson(expected);
    await runBurst(form, 12);
    await expect(form.dryRun).toContainText("The draft changes");
    if (Array.isArray(burst)) await expectLanded(form, burst);
    else await expect(form.dryRun).toContainText(burst);

    const shown = await form.jsonBox.inputValue();
    await form.save();
    expect(JSON.stringify(await api.get(`${RULES}/built`), null, 2)).toBe(shown);
  });
}

test("prepaid first is made from its template, saved, and found again after a restart", async ({
  page,
  form,
  usher,
}) => {
  const sentence = "When feature is MATLAB, fill lic01 to 80%, then lic02, then lic03.";
  await page.goto("/");
  await page.getByRole("link", { name: "New Rule" }).first().click();
  await form.button("Templates").click();
  await page.getByRole("menuitem", { name: "Prepaid first" }).click();
  await form.field("Spill").first().selectOption({ label: "until % used" });
  await expect(form.summary).toHaveText(sentence);
  await runBurst(form, 20);
  await expectLanded(form, [8, 10, 2]);
  await form.save();

  await usher.restart();
  await page.reload();
  await page.getByRole("link", { name: "prepaid-first", exact: true }).click();
  await expect(form.summary).toHaveText(sentence);
});

test("the server picker shows load and health, and turns a licence path round", async ({ page, form, api }) => {
  const servers = [
    { host: "lic01.example.com", port: 27000, total: 10, consumed: 7 },
    { host: "lic02.example.com", port: 27000, total: 10, healthy: false },
  ];
  await api.put("/pools", { pools: [{ vendor: "MLM", feature: "MATLAB", servers }] });
  await page.goto("/rules/new");
  await form.addAction("Keep off a server");
  await expect(form.field("Server")).toBeFocused();
  await page.keyboard.press("ArrowDown");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText([
    /lic01.*7 of 10 in use.*healthy/,
    /lic02.*down/,
    /the server that matched/,
  ]);
  await page.getByRole("option", { name: "the server that matched" }).click();
  await form.expectJson({ then: [{ kind: "KeepOff", params: { target: "@candidate" } }] });

  await form.field("Server").fill("27000@lic02.example.com");
  await expect(form.field("Server")).toHaveValue(LIC02);
  await form.field("Server").clear();
  await form.field("Server").pressSequentially("27000@lic01.example.com");
  await page.keyboard.press("Tab");
  await expect(form.field("Server")).toHaveValue(LIC01);
});

test("near misses, unknown servers and a Deny on a server are warned of, and fixed in a click", async ({
  page,
  form,
}) => {
  await page.goto("/rules/new");
  await form.addCondition("vendor", "is", "mlm");
  await form.button("Change to MLM").click();
  await form.addCondition("server saturation %", "is at least", "95");
  await form.addAction("Deny the request");
  await expect(form.actions).toContainText("denies the whole request");
  await form.button("Keep off that server instead").click();
  await form.addAction("Prefer a server");
  await form.field("Server").last().fill("lic02.exmaple.com:27000");
  await form.button(`Change to ${LIC02}`).click();
  await form.expectJson({
    when: group("allOf", compare("vendor", "eq", "MLM"), compare("serverSaturationPct", "gte", 95)),
    then: [
      { kind: "KeepOff", params: { target: "@candidate" } },
      { kind: "Prefer", params: { target: LIC02 } },
    ],
  });
});

test("a finding's fix replaces the draft, and Undo takes it back", async ({ page, form, api }) => {
  const when = compare("feature", "eq", "MATLAB");
  await api.post(RULES, { id: "pinned", priority: 50, when, then: [{ kind: "SendTo", params: { target: LIC01 } }] });
  await page.goto("/rules/new");
  await form.addCondition("feature", "is", "MATLAB");
  await form.addAction("Limit the seats held");
  await form.field("At most").fill("5");
  await page
    .getByRole("button", { name: /priority/i })
    .first()
    .click();
  await expect(form.field("Priority")).not.toHaveValue("100");
  await expect(form.field("Rule Id")).toHaveValue("");
  await form.button("Undo").click();
  await expect(form.field("Priority")).toHaveValue("100");
});

test("a fix to another rule is saved with the draft, in one revision", async ({ page, form, api }) => {
  const when = compare("feature", "eq", "MATLAB");
  await api.post(RULES, { id: "cap", when, then: [{ kind: "Limit", params: { seats: 5 } }] });
  await page.goto("/rules/new");
  await form.jsonBox.fill(
    JSON.stringify({ id: "pin", priority: 50, when, then: [{ kind: "SendTo", params: { target: LIC01 } }] }),
  );
  await page
    .getByRole("button", { name: /^Give cap priority/ })
    .first()
    .click();
  await expect(page.getByRole("region", { name: "Saved with this" })).toContainText("cap");
  await expect(page.getByRole("region", { name: "Findings" })).toHaveCount(0);
  await form.save();
  expect((await api.get(`${RULES}/cap`)).priority).toBeLessThanOrEqual(50);
});

test("undo walks back through fields, actions and conditions alike, and keeps the focus", async ({ page, form }) => {
  await page.goto("/rules/new");
  const steps = [];
  for (const step of [
    () => form.field("Rule Id").pressSequentially("mixed"),
    () => form.addAction("Cascade across servers in priority order"),
    () => form.pickServer("lic01"),
    () => form.button("+ Condition").click(),
    () => form.button("+ Add server").click(),
    () => form.button("Move server up").last().click(),
    () => form.addAction("Deny the request"),
    () => form.button("Move action up").last().click(),
    () => form.button("Remove server").first().click(),
    () => form.field("Action").last().selectOption("WeightedRoundRobin"),
    () => form.field("Reason").pressSequentially("no"),
  ]) {
    steps.push(await form.jsonBox.inputValue());
    await step();
    await expect(form.jsonBox).not.toHaveValue(steps.at(-1));
  }
  const last = await form.jsonBox.inputValue();
  await page.keyboard.press("Control+z");
  await expect(form.field("Reason")).toBeFocused();
  await expect(form.field("Reason")).toHaveValue("");
  for (const json of steps.slice(0, -1).reverse()) {
    await form.button("Undo").click();
    await expect(form.jsonBox).toHaveValue(json);
  }
  for (const _ of steps) await form.button("Redo").click();
  await expect(form.jsonBox).toHaveValue(last);
  await expect(form.field("Server")).toHaveValue(LIC01);
});
