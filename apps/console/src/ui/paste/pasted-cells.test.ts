import { expect, it } from "vitest";
import { chosenValues, readTable } from "./pasted-cells.ts";
import { separatorIn } from "./pasted-text.ts";

it.each([
  ["a spreadsheet", 'Name\tLogin\r\n"Lee, Ana"\tana\r\n\t\r\nBo\t bo \r\nAna again\tana\r\n', 1],
  ["a title above the headings", "Contractors\nName\tLogin\nAna\tana\nBo\tbo", 2],
  ["commas", 'Name,Login\n"Lee, Ana",ana\nBo,bo\nCy', 1],
  ["semicolons", "\uFEFFName;Login\rLee, Ana;ana\rBo;bo", 1],
  ["a cell of several lines", 'Team\tLogins\nCAD\t"ana\nbo"', 1],
])("takes one column of %s", (_, text, skippedRows) => {
  expect(chosenValues(readTable(text), 1, skippedRows)).toEqual(["ana", "bo"]);
});

it("takes every cell of a row, or each line uncut", () => {
  expect(chosenValues(readTable("ana, bo,,007"), "cells", 0)).toEqual(["ana", "bo", "007"]);
  expect(chosenValues(readTable("cn=ana,ou=cad\n"), "lines", 0)).toEqual(["cn=ana,ou=cad"]);
});

it("finds no table in a single column", () => {
  expect(separatorIn("Ana Lee\r\nbo\r\n")).toBeUndefined();
});
