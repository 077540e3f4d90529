import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { type Parcel, unwrap, wrap } from "./parcel.ts";
import type { Report, Round, RoundNews } from "./protocol.ts";
import type { Crew } from "./task-module.ts";

type Answer = (part: unknown) => unknown;

interface Link {
  /** Whether this thread's pool has any others. */
  hasPeers: boolean;
  report(report: Report): void;
  throwIfCancelled(): void;
}

/** A thread's side of spreading a task over its pool: as the one that leads, or as a helper. */
export class Crews {
  #rounds = 0;
  #hear: ((news: RoundNews) => void) | undefined;
  #joined: { crew: string; answer: Answer } | undefined;

  constructor(private readonly link: Link) {}

  hear(news: RoundNews): void {
    if (news.round === this.#rounds) this.#hear?.(news);
  }

  /** Lets go of what this thread held as a helper. */
  leave(): void {
    this.#joined = undefined;
  }

  lead<Part, Result>(
    task: string,
    input: () => unknown,
    answer: (part: Part) => Result,
    mostHelpers = Infinity,
  ): Crew<Part, Result> {
    const crew = randomUUID();
    let shared: Parcel | undefined;
    const canSpread = this.link.hasPeers && mostHelpers > 0;
    const newCounter = (): Int32Array => new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const spread = (parts: readonly Part[], count: number, taken: Int32Array): void => {
      shared ??= wrap(input());
      const round = { task, crew, input: shared, number: this.#rounds, parts: wrap(parts), count, taken, mostHelpers };
      this.link.report({ spread: round });
    };
    return {
      summon() {
        // A round that seems to have a part, until the first helper is ready to take it.
        if (canSpread) spread([], 1, newCounter());
      },
      map: (parts, onResult) => {
        const taken = newCounter();
        this.#rounds++;
        if (canSpread && parts.length > 1) spread(parts, parts.length, taken);
        return this.#gather(parts, taken, answer, onResult);
      },
    };
  }

  /** A helper gets ready before it takes a part, so nobody waits for that. */
  async help(round: Round, prepare: (input: unknown) => unknown, isWanted: () => boolean): Promise<void> {
    if (this.#joined?.crew !== round.crew) {
      this.leave();
      this.#joined = { crew: round.crew, answer: (await prepare(unwrap(round.input))) as Answer };
    }
    const parts = unwrap<unknown[]>(round.parts);
    while (isWanted()) {
      const part = Atomics.add(round.taken, 0, 1);
      if (part >= parts.length) return;
      this.link.report({ round: round.number, part, result: this.#joined.answer(parts[part]) });
    }
  }

  async #gather<Part, Result>(
    parts: readonly Part[],
    taken: Int32Array,
    answer: (part: Part) => Result,
    onResult?: (result: Result, index: number) => void,
  ): Promise<Result[]> {
    const results = new Array<Result>(parts.length);
    const missing = new Set(parts.keys());
    const inbox: RoundNews[] = [];
    let hasLostPart = false;
    let wake = (): void => {};
    this.#hear = (news) => {
      inbox.push(news);
      wake();
    };
    const accept = (index: number, result: Result): void => {
      if (!missing.delete(index)) return;
      results[index] = result;
      onResult?.(result, index);
    };

    try {
      while (missing.size > 0) {
        this.link.throwIfCancelled();
        const next = Atomics.add(taken, 0, 1);
        const index = next < parts.length ? next : hasLostPart ? [...missing][0] : undefined;
        if (index === undefined) {
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
        } else {
          accept(index, answer(parts[index] as Part));
          await setImmediate();
        }
        for (const news of inbox.splice(0)) {
          if ("lost" in news) hasLostPart = true;
          else accept(news.part, news.result as Result);
        }
      }
      return results;
    } finally {
      this.#hear = undefined;
      Atomics.store(taken, 0, parts.length);
    }
  }
}
