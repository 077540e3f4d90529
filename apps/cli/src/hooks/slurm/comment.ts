import { oneLine } from "../host.ts";

// Usher owns the `usher{…}` part of a job's AdminComment, which the job's owner can read and cannot change.

const MAX_REASON_LENGTH = 400;
const NOTE = /usher\{[^}]*\}/g;
const WAITING = /usher\{waiting: ([^}]*) @(?:(\d+)-)?(\d+)\}/;

/** Marks a --no-requeue job that the prolog had to send back, until the option is restored. */
export const NO_REQUEUE = "usher-no-requeue";

/** A job is kept back by moving its begin time to `until`. `from` is its owner's begin time, if that is still to come. */
export type Deferral = { reason: string; from?: number; until: number };

/** No reason can spell `usher{export …}`, which the task prolog looks for. */
export function printableReason(reason: string): string {
  return oneLine(reason).replace(/[{}]/g, "").slice(0, MAX_REASON_LENGTH);
}

export function waitingNote({ reason, from, until }: Deferral): string {
  return `usher{waiting: ${printableReason(reason)} @${from ? `${from}-` : ""}${until}}`;
}

/** For a job that is not kept back, and lacks only seats. Empty once its place is no longer known. */
export function placeNote(place: string): string {
  return `usher{in line: ${printableReason(place)}}`;
}

export function hasPlace(comment: string): boolean {
  return comment.includes("usher{in line: ");
}

export function refusedNote(reason: string): string {
  return `usher{refused: ${printableReason(reason)}}`;
}

export function startedNote(variables: string[]): string {
  return `usher{${["export", ...variables].join(" ")}}`;
}

export function hasStarted(comment: string): boolean {
  return comment.includes("usher{export");
}

export function readDeferral(comment: string): Deferral | undefined {
  const [, reason = "", from, until] = WAITING.exec(comment) ?? [];
  return until ? { reason, from: from ? Number(from) : undefined, until: Number(until) } : undefined;
}

/** The site's own text is kept. */
export function replaceNote(comment: string, note: string): string {
  return `${comment.replace(NOTE, "").trim()} ${note}`.trim();
}

/** The settings for `scontrol update` that leave a job with this note, and with its own --no-requeue. */
export function restoreJob(comment: string, note: string): string[] {
  const restored = `AdminComment=${replaceNote(comment.replace(NO_REQUEUE, ""), note)}`;
  return comment.includes(NO_REQUEUE) ? [restored, "Requeue=0"] : [restored];
}
