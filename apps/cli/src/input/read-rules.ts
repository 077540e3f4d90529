import { type Pool, poolsSchema, validate } from "@usher/engine";
import type { RuleFile } from "@usher/server/contract";
import { readRuleFile } from "@usher/server/offline";
import { z } from "zod";
import { errorList, invalidRuleFile } from "../output/print.ts";
import { type Input, readInput } from "./read-input.ts";

const inventorySchema = z.object({ pools: poolsSchema });

function asRuleFile({ name, bytes }: Input): RuleFile {
  const read = readRuleFile(bytes, "en");
  if (!read.ok) throw invalidRuleFile(name, read.errors);
  return read.file;
}

export async function readRules(path: string): Promise<RuleFile> {
  return asRuleFile(await readInput(path));
}

function asJson({ bytes }: Input): unknown {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    return undefined;
  }
}

/** From a rule file, a list of pools, or any JSON that has `pools`, as the answers of `usher import` and the API do. */
export async function readPools(path: string): Promise<Pool[]> {
  const input = await readInput(path);
  const document = asJson(input) ?? asRuleFile(input);
  const checked = validate(inventorySchema, Array.isArray(document) ? { pools: document } : document);
  if (!checked.ok) throw new Error(errorList(`${input.name} is not a valid inventory.`, checked.errors));
  return checked.value.pools;
}
