import type { Failure } from "./protocol";

const MESSAGES: Record<Failure | "stopped", string> = {
  stopped: "Stopped.",
  download:
    "Python could not be downloaded. Check your connection and retry. " +
    "If it fails again, reload the page. Your code is safe.",
  crash:
    "Python crashed, most likely from running out of memory or from very deep recursion. " +
    "Your code is safe, and the next Run starts Python afresh.",
  unsupported:
    "This browser is too old to run Python. You can still read the code and its results. " +
    "To run it, use a current version of Chrome, Edge, Firefox or Safari.",
};

/** A job ended for a reason other than an error in the student's code. */
export class Interrupted extends Error {
  constructor(
    readonly reason: keyof typeof MESSAGES,
    cause?: unknown,
  ) {
    super(MESSAGES[reason], { cause });
  }
}

/** Stops waiting for `work` when `signal` aborts. The work itself carries on. */
export function unlessStopped<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(new Interrupted("stopped"));
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", stop));
  });
}
