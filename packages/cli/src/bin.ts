#!/usr/bin/env node
import { systemRuntime } from '@deltawright/schema';
import { EXIT, Interruption } from './exit-codes.ts';
import { main } from './main.ts';

/** npx passes on a Ctrl-C that the terminal has already delivered, so one key press can arrive twice. */
const ECHO_MS = 1_000;

// The SDK's warning is about releases later than the pinned one, and a user of the command cannot act on it.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';

const interrupted = new AbortController();
let interruptedMs = 0;
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(name, () => {
    if (!interrupted.signal.aborted) {
      interruptedMs = systemRuntime.now();
      interrupted.abort(new Interruption(name));
    } else if (systemRuntime.now() - interruptedMs > ECHO_MS) {
      process.stderr.write('\nStopped at once. The table is whole. Its history shows whether a write was committed.\n');
      process.exit(EXIT.unknownOutcome);
    }
  });
}

const io = {
  // Touching standard input opens it, which most commands do not need.
  get stdin() {
    return process.stdin;
  },
  stdout: process.stdout,
  stderr: process.stderr,
  signal: interrupted.signal,
};
main(process.argv.slice(2), io).then((code) => {
  const interruption: Interruption | undefined = interrupted.signal.reason;
  // An open standard input would keep the process running. `main` has flushed what it printed.
  if (code !== interruption?.exitCode || process.platform === 'win32') process.exit(code);
  // A shell stops its loop or script only if the signal itself ended the process.
  process.removeAllListeners(interruption.signal).kill(process.pid, interruption.signal);
});
