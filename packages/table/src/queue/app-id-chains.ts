import type { Job } from './job.ts';

interface Chain {
  /** In call order. Those at either end are unsettled. */
  readonly jobs: Job[];
  /** The highest version that any write of the chain has claimed. */
  highest: bigint;
}

/**
 * A handle's unfinished writes under each appId. One must never commit ahead of an earlier one, or after that has
 * failed: its mark would make the earlier write, or its retry, look like a duplicate.
 */
export class AppIdChains {
  readonly #chains = new Map<string, Chain>();

  /** Returns the writes that the job comes directly after. */
  add(job: Job): Job[] {
    const earlier: Job[] = [];
    for (const [appId, version] of job.claims.marks) {
      const chain = this.#chains.get(appId) ?? { jobs: [], highest: version };
      const last = chain.jobs.at(-1);
      if (last) {
        earlier.push(last);
        job.claims.follow(appId, [chain.highest, last.claims.marks.get(appId) as bigint]);
      }
      if (version > chain.highest) chain.highest = version;
      chain.jobs.push(job);
      this.#chains.set(appId, chain);
    }
    return earlier;
  }

  /** Called as soon as the job's outcome is known. */
  settle(job: Job, failure?: { readonly cause: unknown }): void {
    for (const appId of job.claims.marks.keys()) {
      const jobs = this.#chains.get(appId)?.jobs ?? [];
      // Whatever stands before a doomed write was doomed with it.
      for (let at = jobs.length - 1; failure && at >= 0 && jobs[at] !== job && !jobs[at].doom; at--) {
        jobs[at].doom = { appId, cause: failure.cause };
      }
      while (jobs.at(-1)?.isSettled) jobs.pop();
      while (jobs[0]?.isSettled) jobs.shift();
      if (jobs.length === 0) this.#chains.delete(appId);
    }
  }
}
