import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";

const ROOT = new URL("../../../", import.meta.url);
const pages = ["", "docs/"].flatMap((folder) =>
  readdirSync(new URL(folder || ".", ROOT)).flatMap((name) =>
    name.endsWith(".md") ? new URL(folder + name, ROOT) : [],
  ),
);

const prose = (page: URL) => readFileSync(page, "utf8").replace(/^ *```.*?^ *```/gms, "");
const anchors = (page: URL) =>
  Array.from(
    prose(page).matchAll(/^#+ (.*)/gm),
    ([, title]) =>
      `#${title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-")}`,
  );

it("every link in the manual leads to a file and a heading that exist", () => {
  const links = pages.flatMap((page) =>
    Array.from(prose(page).matchAll(/\]\(([^):]+)\)/g), ([, href]) => ({ page, href, to: new URL(href, page) })),
  );
  const broken = links.filter(({ to }) => !existsSync(to) || (to.hash !== "" && !anchors(to).includes(to.hash)));
  expect(links.length).toBeGreaterThan(50);
  expect(broken.map(({ page, href }) => `${page.pathname.split("/").at(-1)}: ${href}`)).toEqual([]);
});
