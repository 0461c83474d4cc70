import type { Measurement } from './measure.ts';
import { type Result, ratioOf } from './results.ts';
import { LATENCY_MS } from './tables.ts';
import type { Engine, Finding } from './workload.ts';

const STORES = { disk: '', minio: ` (MinIO, ${LATENCY_MS} ms)`, azurite: ` (Azurite, ${LATENCY_MS} ms)` };
const ENGINES = { deltawright: 'deltawright', 'delta-rs': 'delta-rs', spark: 'Spark', lance: 'Lance' };

/** Three significant digits, or every digit of a whole part that is longer. */
export function figure(value: number): string {
  return value.toLocaleString('en', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

export const titleOf = ({ title, store }: Result) => title + STORES[store];
const megabytes = (bytes = 0) => `${figure(bytes / 1e6)} MB`;
const amount = (value: number, unit?: string) => figure(value) + (unit ? ` ${unit}` : '');
const isMissed = ({ value, atMost }: Finding) => atMost !== undefined && !(value <= atMost);
const enginesOf = (result: Result) => Object.entries(result.engines) as [Engine, Measurement][];

/** A few lines for the terminal, as a workload ends. */
export function summary(result: Result): string {
  const { name, goal, findings = [], errors, engines, hasEarlierPeers } = result;
  const lines = [`${name}: ${titleOf(result)}`];
  for (const [engine, each] of enginesOf(result)) {
    const { requests, loopDelayMs, warmLoopDelayMs, reruns } = each;
    const facts = [
      `${figure(each.seconds)} s (first ${figure(each.firstSeconds)})`,
      `peak ${megabytes(each.peakBytes)}`,
      `wrote ${megabytes(each.writtenBytes)}`,
      requests &&
        `${figure(requests)} requests, ${megabytes(each.uploadedBytes)} up, ${megabytes(each.downloadedBytes)} down`,
      reruns && `${reruns} reruns`,
      loopDelayMs && `loop delay p99 ${figure(loopDelayMs.p99)} ms, max ${figure(loopDelayMs.max)}`,
      warmLoopDelayMs && `then ${figure(warmLoopDelayMs.p99)}, max ${figure(warmLoopDelayMs.max)}`,
    ];
    lines.push(`  ${ENGINES[engine].padEnd(12)}${facts.filter(Boolean).join(', ')}`);
  }
  const ratio = ratioOf(result);
  if (ratio !== undefined) {
    const ours = (key: 'peakBytes' | 'writtenBytes') => engines.deltawright![key] / engines['delta-rs']![key];
    const facts = [
      figure(ratio) + (goal ? ` (goal ${goal}${ratio < goal ? ', MISSED' : ''})` : ''),
      `memory ${figure(ours('peakBytes'))} of theirs`,
      Number.isFinite(ours('writtenBytes')) && `files ${figure(ours('writtenBytes'))} of theirs`,
      `same rows${hasEarlierPeers ? ' as in an earlier run of the peers' : ''}`,
    ];
    lines.push(`  ${'ratio'.padEnd(12)}${facts.filter(Boolean).join(', ')}`);
  }
  for (const finding of findings) {
    const { label, value, unit, atMost } = finding;
    const bound =
      atMost === undefined ? '' : ` (at most ${amount(atMost, unit)}${isMissed(finding) ? ', MISSED' : ''})`;
    lines.push(`  ${label}: ${amount(value, unit)}${bound}`);
  }
  return [...lines, ...errors.map((error) => `  FAILED ${error}`)].join('\n');
}

function table(header: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  return [[header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')];
}

/** A cell with our figure and delta-rs's. */
function pair({ engines }: Result, show: (measurement: Measurement) => string): string {
  return [engines.deltawright, engines['delta-rs']].map((each) => (each ? show(each) : '')).join(' / ');
}

function timesTable(results: Result[]): string[] {
  const rows = results.map((result) => {
    const { engines, goal, hasEarlierPeers } = result;
    const ratio = ratioOf(result);
    const delays = [engines.deltawright?.loopDelayMs, engines.deltawright?.warmLoopDelayMs];
    return [
      titleOf(result),
      pair(result, ({ seconds }) => figure(seconds)),
      ratio === undefined ? '' : figure(ratio) + (hasEarlierPeers ? '†' : ''),
      goal ? `${goal}${ratio !== undefined && ratio < goal ? ', missed' : ''}` : '',
      pair(result, ({ peakBytes }) => figure(peakBytes / 1e6)),
      pair(result, ({ writtenBytes }) => figure(writtenBytes / 1e6)),
      delays.flatMap((delay) => (delay ? figure(delay.p99) : [])).join(', then '),
    ];
  });
  return table(['Work', 'Seconds', 'Ratio', 'Goal', 'Peak MB', 'Files written, MB', 'Our loop delay, p99 ms'], rows);
}

function requestsTable(results: Result[]): string[] {
  const rows = results
    .filter(({ store }) => store !== 'disk')
    .map((result) => [
      titleOf(result),
      pair(result, ({ requests = 0 }) => figure(requests)),
      pair(result, ({ uploadedBytes = 0 }) => figure(uploadedBytes / 1e6)),
      pair(result, ({ downloadedBytes = 0 }) => figure(downloadedBytes / 1e6)),
    ]);
  return table(['Work', 'Requests', 'Sent, MB', 'Received, MB'], rows);
}

function otherPeersTable(results: Result[]): string[] {
  const rows = results.flatMap((result) =>
    enginesOf(result)
      .filter(([engine]) => engine === 'spark' || engine === 'lance')
      .map(([engine, { seconds, peakBytes }]) => [
        titleOf(result),
        ENGINES[engine],
        figure(seconds),
        figure(ratioOf(result, engine) ?? Number.NaN),
        figure(peakBytes / 1e6),
      ]),
  );
  return table(['Work', 'Engine', 'Seconds', 'Its time over ours', 'Peak MB'], rows);
}

function findingsTable(results: Result[]): string[] {
  const rows = results.flatMap((result) =>
    (result.findings ?? []).map((finding, index) => [
      index === 0 ? titleOf(result) : '',
      finding.label,
      amount(finding.value, finding.unit),
      finding.atMost === undefined ? '' : amount(finding.atMost, finding.unit) + (isMissed(finding) ? ', missed' : ''),
    ]),
  );
  return table(['Work', 'Figure', 'Measured', 'Goal, at most'], rows);
}

/** The tables of each group that has results. */
export function markdown(groups: readonly (readonly [name: string, results: Result[]])[]): string {
  const all = groups.flatMap(([, results]) => results);
  const sections = groups.flatMap(([name, results]) => {
    const compared = results.filter(({ engines }) => engines.deltawright);
    const blocks = [
      ...timesTable(compared),
      ...requestsTable(compared),
      ...otherPeersTable(compared),
      ...findingsTable(results),
      ...results.flatMap((result) =>
        result.errors.map((error) => `${titleOf(result)} failed: ${error.split('\n')[0]}`),
      ),
    ];
    return blocks.length === 0 ? [] : [`## ${name}`, ...blocks];
  });
  return [
    `Measured on ${[...new Set(all.map(({ machine }) => machine))].join('; ')}.`,
    "A cell with two figures gives ours, then delta-rs's. The ratio is delta-rs's time divided by ours.",
    ...(all.some(({ hasEarlierPeers }) => hasEarlierPeers) ? ["† delta-rs's figures come from an earlier run."] : []),
    ...sections,
  ].join('\n\n');
}
