import { expect, it } from "vitest";
import { read } from "../testing/histories.ts";

const table = (column: string, ...values: unknown[]) =>
  [`Start,Vendor,Feature,User,${column}`, ...values.map((value) => `2027-03-01 09:00,acme,solver,ana,${value}`)].join(
    "\n",
  );
const seats = (input, options?) => read(input, options).requests.map((request) => request.seats);

it.each(["Licenses Used", "# of Licenses", "Number of licences"])("reads the seats in %s", (column) => {
  expect(seats(table(column, 4, 2))).toEqual([4, 2]);
});

it("asks about an unknown column of counts, however late it passes 1, and follows either answer", () => {
  const text = table("Anzahl", ...Array(100).fill(1), 3);
  expect(() => read(text)).toThrow(expect.objectContaining({ question: "columns", field: "seats" }));
  expect(seats(text, { columns: { seats: "Anzahl" } }).at(-1)).toBe(3);
  expect(seats(text, { columns: { seats: "" } }).at(-1)).toBe(1);
});

it("asks about an unknown column of times where the table has no end", () => {
  expect(() => read(table("Returned", "2027-03-01 10:00"))).toThrow(expect.objectContaining({ field: "end" }));
});

it("names the columns that it did not use and the seats that it assumed, and shows the first rows", () => {
  const { warnings, source } = read(table("CPUs,Note,Blank", "8,urgent,"));
  expect(warnings).toContainEqual({ code: "UnusedColumns", message: "These columns were not used: CPUs, Note." });
  expect(source).toMatchObject({ assumed: [expect.stringMatching(/^One seat/)], sample: [{ user: "ana", seats: 1 }] });
});

it("asks of each table by itself", () => {
  const files = (answers?) => [
    { name: "a.csv", text: table("Units", 2) },
    { name: "b.csv", text: table("Menge", 3), answers },
  ];
  const options = { columns: { seats: "Units" } };
  expect(() => read(files(), options)).toThrow(expect.objectContaining({ file: "b.csv", field: "seats" }));
  expect(seats(files({ columns: { seats: "Menge" } }), options)).toEqual([2, 3]);
});
