import {
  boundedList,
  type LicenceManager,
  nameSchema,
  queueingShape,
  seatRequestSchema,
  textSchema,
} from "@usher/engine";
import { z } from "zod";
import type { Granted } from "../operations/granted.ts";
import type { Reason } from "../reasons.ts";
import { attemptSchema, hostsSchema, MAX_REQUESTS_IN_JOB, requestsSchema } from "../schemas.ts";

const MAX_JOBS = 200_000;
const MAX_POOLS = 10_000;
const MAX_OPTIONS = 1024;
const MAX_NODE_NAMES = 200_000;

const agentSchema = z.strictObject({
  kind: z.enum(["slurm", "lsf"]),
  version: textSchema,
  intervalMs: z.number().min(0).describe("How often it means to call"),
  trouble: textSchema.optional().describe("What the scheduler refused it in its last round"),
});

const jobSchema = z.strictObject({ id: nameSchema, ...queueingShape, requests: requestsSchema });

const pendingJobSchema = jobSchema.extend({
  stage: z
    .enum(["starting", "dependent"])
    .optional()
    .describe("starting: its start hook is about to ask. dependent: it will wait for seats once another job ends"),
});

const poolsSchema = boundedList(z.string(), { max: MAX_POOLS }).default([]);

export const roundSchema = z.strictObject({
  ended: boundedList(z.strictObject({ id: nameSchema, attempt: attemptSchema }), { max: MAX_JOBS })
    .default([])
    .describe("Released at once. A later attempt keeps its seats"),
  version: textSchema.optional().describe("Names this list of waiting jobs. Without it, the round only releases"),
  waiting: boundedList(z.compile(pendingJobSchema), { max: MAX_JOBS })
    .optional()
    .describe("In the scheduler's order. May be left out while `version` is unchanged"),
  pools: poolsSchema.describe("Each a vendor:feature, for `usable`"),
  aliased: poolsSchema.describe("The pools that several of the scheduler's names lead to. It goes with `waiting`"),
  nodes: boundedList(nameSchema, { max: MAX_NODE_NAMES })
    .optional()
    .describe("Every name of the cluster's compute nodes. The last list is kept"),
  namesHolders: z.boolean().default(false).describe("Whether `places` may say who holds the seats"),
  agent: agentSchema.optional(),
});

export const inspectionSchema = z.strictObject({ pools: poolsSchema.describe("Each a vendor:feature") });

export const startSchema = jobSchema.extend({ attempt: attemptSchema, hosts: hostsSchema });

export const submissionSchema = z.strictObject({
  options: boundedList(boundedList(seatRequestSchema, { max: MAX_REQUESTS_IN_JOB }), {
    min: 1,
    max: MAX_OPTIONS,
  }).describe("The ways in which the job could run, each with its requests"),
});

export type Agent = z.output<typeof agentSchema>;
export type ReportedJob = z.output<typeof pendingJobSchema>;
export type Round = z.output<typeof roundSchema>;
export type Start = z.output<typeof startSchema>;

export type RoundBody = z.input<typeof roundSchema>;
export type StartBody = z.input<typeof startSchema>;

export interface RoundAnswer {
  /** The scheduler's jobs that hold seats, after `ended`. */
  holding: { id: string; attempt: number }[];
  /** By pool: the headroom of healthy servers, and the seats that this scheduler holds. Unknown pools are left out. */
  usable: Record<string, number>;
  /** The waiting jobs that must be kept from starting. */
  stopped: { reason: Reason; ids: string[] }[];
  /** For the first jobs of each line that lack only seats: their place, and who holds the seats. */
  places: { id: string; text: string }[];
}

/** A pool as a scheduler's jobs would find it now. */
export interface Inspection {
  pool: string;
  /** The most seats that jobs could hold at once, given what the pool draws on. */
  total: number;
  servers: { server: string; manager?: LicenceManager; healthy: boolean; isPolled: boolean; problem?: string }[];
}

export interface StartAnswer {
  admissions: Granted[];
  /** Each a `vendor:feature` that Usher does not manage, and that passed unchecked. */
  unknownPools: string[];
}

export interface AgentStatus extends Partial<Agent> {
  scheduler: string;
  /** ISO 8601. */
  lastHeardAt: string;
  /** It has not been heard for so long that what it last said is ignored. */
  silent: boolean;
  /** Jobs that wait in the scheduler, and those of them that Usher keeps back. */
  pending: number;
  stopped: number;
  /** Jobs that hold seats. */
  running: number;
}
