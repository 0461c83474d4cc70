import { isUtf8 } from 'node:buffer';
import { DeltaError, showValue } from '@deltawright/schema';
import { stringify } from 'lossless-json';
import { readAction } from './action-json.ts';
import { type Action, type Commit, pathKey } from './actions.ts';
import { parseExactJson, valueAt } from './json.ts';

const NEWLINE = 10;

/** Reads one commit file. Unknown actions and fields are ignored. */
export function parseCommit(bytes: Uint8Array, version: number, fileName: string): Commit {
  const corrupt = (problem: string, cause?: unknown) =>
    new DeltaError('DELTA_CORRUPT_TABLE', `${fileName} is damaged: ${problem}. Restore it from a backup.`, { cause });
  if (!isUtf8(bytes)) throw corrupt('it is not UTF-8 text');
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const actions: Action[] = [];
  let isEmpty = true;
  // Line by line, as a large commit can exceed the longest string.
  for (let start = 0, lineNumber = 1; start < buffer.length; lineNumber++) {
    const newline = buffer.indexOf(NEWLINE, start);
    const end = newline < 0 ? buffer.length : newline;
    const line = buffer.toString('utf8', start, end).trim();
    start = end + 1;
    if (line === '') continue;
    isEmpty = false;
    try {
      const action = readAction(parseLine(line));
      if (action) actions.push(action);
    } catch (cause) {
      const problem = cause instanceof DeltaError ? `is not a valid action (${cause.message})` : 'is not whole JSON';
      throw corrupt(`line ${lineNumber} ${problem}`, cause);
    }
  }
  if (isEmpty) throw corrupt('it is empty');
  return { version, actions, info: actions.find((action) => 'commitInfo' in action)?.commitInfo };
}

/** A transaction's version is the one number in an action that applications choose, so it may need all 64 bits. */
function parseLine(line: string): unknown {
  const json: unknown = JSON.parse(line);
  const txnVersion = valueAt(json, ['txn', 'version']);
  if (typeof txnVersion !== 'number' || Number.isSafeInteger(txnVersion)) return json;
  return parseExactJson(line);
}

/** The bytes of a commit file. Refuses actions that the protocol forbids together, as readers would disagree on them. */
export function formatCommit(actions: Iterable<Action>): Uint8Array {
  const subjects = new Set<string>();
  const lines: Buffer[] = [];
  for (const given of actions) {
    const subject = subjectOf(given);
    if (subjects.has(subject)) {
      throw new DeltaError('DELTA_INVALID_ARGUMENT', `A commit cannot hold two actions for ${showValue(subject)}.`);
    }
    subjects.add(subject);
    // The reader's checks and its dropping of nulls hold for what we write too.
    const action = readAction(given);
    const mayHoldBigint = 'txn' in given || 'commitInfo' in given;
    lines.push(Buffer.from(`${mayHoldBigint ? stringify(action) : JSON.stringify(action)}\n`));
  }
  return Buffer.concat(lines);
}

function subjectOf(action: Action): string {
  if ('add' in action) return `add ${pathKey(action.add)}`;
  if ('remove' in action) return `remove ${pathKey(action.remove)}`;
  if ('cdc' in action) return `cdc ${pathKey(action.cdc)}`;
  if ('txn' in action) return `txn ${action.txn.appId}`;
  if ('domainMetadata' in action) return `domain ${action.domainMetadata.domain}`;
  return Object.keys(action)[0];
}
