import {
  boundedList,
  LIMITS,
  type Locale,
  nameSchema,
  seatCountSchema,
  textSchema,
  translated,
  type Validated,
  validate,
} from "@usher/engine";
import * as z from "zod";
import { messages } from "../messages.ts";
import type { LocatedServer } from "./locate-servers.ts";
import { emptyServer, type ReportedFeature, seatsOf } from "./report.ts";
import { parseServerAddress, type ServerAddress } from "./same-server.ts";

const MOST_CHECKOUTS = 1_000_000;

const checkoutSchema = z.strictObject({
  user: nameSchema,
  host: nameSchema,
  seats: seatCountSchema.default(1),
  id: z.union([textSchema, z.int()]).nullish().describe("Tells one checkout from the next of the same user and host"),
});

const featureSchema = z.strictObject({
  vendor: nameSchema.nullish(),
  feature: nameSchema,
  total: seatCountSchema.nullish().describe("Null or absent where the feature has no count of its own"),
  inUse: seatCountSchema.nullish().describe("The seats of its checkouts, if null or absent"),
  checkouts: boundedList(checkoutSchema, { max: MOST_CHECKOUTS }).nullish(),
});

const jsonPollSchema = z.strictObject({
  server: nameSchema
    .refine(
      parseServerAddress,
      translated((locale) => messages[locale].badServer),
    )
    .optional()
    .describe("`host:port` or `port@host`; required unless the query has it"),
  features: boundedList(featureSchema, { max: LIMITS.pools }).superRefine((features, context) => {
    const seen = new Set<string>();
    for (const [index, { vendor, feature }] of features.entries()) {
      if (seen.size < seen.add(`${vendor ?? ""}\0${feature}`).size) continue;
      context.addIssue({
        code: "custom",
        path: [index, "feature"],
        ...translated((locale) => messages[locale].listedTwice(feature)),
      });
    }
  }),
});

function featureOf({ vendor, feature, total, inUse, ...given }: z.output<typeof featureSchema>): ReportedFeature {
  const checkouts = given.checkouts ?? [];
  return {
    vendor: vendor ?? null,
    feature,
    state: typeof total === "number" ? "counted" : "uncounted",
    total: total ?? 0,
    used: inUse ?? Math.min(LIMITS.seats, seatsOf(checkouts)),
    checkouts: checkouts.map(({ id, ...line }) => ({ ...line, handle: String(id ?? ""), printedStart: "" })),
    reservations: [],
  };
}

/** The poll of a licence manager that Usher has no reader for, as a site's own script makes it. */
export function readJsonPoll(input: unknown, locale: Locale, given?: ServerAddress): Validated<LocatedServer> {
  const poll = validate(jsonPollSchema, input, locale);
  if (!poll.ok) return poll;
  const address = parseServerAddress(poll.value.server ?? "") ?? given;
  if (!address) return { ok: false, errors: [{ path: "server", message: messages[locale].badServer }] };
  const { host, port } = address;
  return { ok: true, value: { ...emptyServer("other"), host, port, features: poll.value.features.map(featureOf) } };
}
