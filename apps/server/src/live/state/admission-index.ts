import type { Admission, Job } from "./admission.ts";

type Groups = Map<string, Admission[]>;

function join(groups: Groups, name: string, admission: Admission): void {
  const members = [...(groups.get(name) ?? []), admission];
  groups.set(
    name,
    members.sort((a, b) => a.index - b.index),
  );
}

function leave(groups: Groups, name: string, admission: Admission): void {
  const members = groups.get(name)?.filter((member) => member !== admission) ?? [];
  if (members.length > 0) groups.set(name, members);
  else groups.delete(name);
}

/** The admissions that hold seats. A list that it returns never changes, so a caller may release while reading it. */
export class AdmissionIndex {
  readonly byId = new Map<string, Admission>();
  private readonly byKey: Groups = new Map();
  private readonly byScheduler = new Map<string, Groups>();

  add(admission: Admission): void {
    const { id, key, job } = admission;
    this.byId.set(id, admission);
    if (key !== undefined) join(this.byKey, key, admission);
    if (job === undefined) return;
    const jobs = this.byScheduler.get(job.scheduler) ?? new Map();
    this.byScheduler.set(job.scheduler, jobs);
    join(jobs, job.id, admission);
  }

  remove(admission: Admission): void {
    const { id, key, job } = admission;
    this.byId.delete(id);
    if (key !== undefined) leave(this.byKey, key, admission);
    if (job !== undefined) leave(this.byScheduler.get(job.scheduler) as Groups, job.id, admission);
  }

  ofKey(key: string): readonly Admission[] {
    return this.byKey.get(key) ?? [];
  }

  ofJob({ scheduler, id }: Omit<Job, "attempt">): readonly Admission[] {
    return this.byScheduler.get(scheduler)?.get(id) ?? [];
  }

  jobsOf(scheduler: string): [id: string, admissions: readonly Admission[]][] {
    return [...(this.byScheduler.get(scheduler) ?? [])];
  }
}
