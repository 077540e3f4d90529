import { expect, test } from "vitest";
import { referencePage } from "./testing/reference-page.ts";

test("the reference page is that of the catalog", async () => {
  await expect(referencePage).toMatchFileSnapshot("../../../docs/reference.md");
});
