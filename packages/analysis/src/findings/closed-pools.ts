import type { Pool } from "@usher/engine";
import type { Analyser } from "../analyser.ts";
import { isForOneOf } from "../known-pools.ts";
import { all, type Formula, not } from "../logic/formula.ts";
import { type Cover, type CoverIndex, runsBefore } from "./covers.ts";

interface Closure {
  /** Of the last rule that is needed; Infinity where some request gets past them all. */
  priority: number;
  causes: Cover[];
}

/** Pools in which early rules end every pass between them. Proven once, that serves for all the later rules. */
export class ClosedPools {
  private readonly closures = new Map<Pool, Closure>();

  constructor(
    private readonly analyser: Analyser,
    private readonly enders: CoverIndex,
  ) {}

  /** The rules that close the pool before this priority, if any do. */
  causes(pool: Pool, priority: number): Cover[] | undefined {
    const closure = this.closures.get(pool) ?? this.earliestClosure(pool);
    this.closures.set(pool, closure);
    return closure.priority < priority ? closure.causes : undefined;
  }

  /** The request is for no pool that is so far known to close before this priority. */
  mayReach(priority: number): Formula {
    const closed = [...this.closures].filter(([, closure]) => closure.priority < priority);
    return not(isForOneOf(closed.map(([pool]) => pool)));
  }

  private earliestClosure(pool: Pool): Closure {
    const { solver, fromNowOn } = this.analyser;
    const anyRequest = all([isForOneOf([pool]), fromNowOn]);
    for (let closure: Closure = { priority: Infinity, causes: [] }; ; ) {
      const causes = solver.cover(anyRequest, this.enders(runsBefore(closure.priority)));
      if (typeof causes === "string" || causes.length === 0) return closure;
      closure = { priority: Math.max(...causes.map(({ facts }) => facts.rule.priority)), causes };
    }
  }
}
