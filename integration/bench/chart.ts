import { figure, titleOf } from './report.ts';
import { type Result, ratioOf } from './results.ts';

const WIDTH = 960;
const PLOT = { left: 520, right: 920, top: 56 };
const ROW_HEIGHT = 24;
const COLOURS = { faster: '#1b7f79', slower: '#c2571a', grid: '#d0d7de', text: '#1f2328' };

/** An SVG with a bar for each ratio, on a logarithmic axis, and a mark at its goal. */
export function chart(results: readonly Result[]): string {
  const bars = results
    .flatMap((result) => {
      const ratio = ratioOf(result);
      return ratio === undefined ? [] : { title: titleOf(result), ratio, goal: result.goal };
    })
    .sort((left, right) => right.ratio - left.ratio);
  const powers = bars.flatMap(({ ratio, goal = 1 }) => [Math.log10(ratio), Math.log10(goal)]);
  const [low, high] = [Math.floor(Math.min(-1, ...powers)), Math.ceil(Math.max(1, ...powers))];
  const x = (ratio: number) =>
    Math.round(PLOT.left + ((Math.log10(ratio) - low) / (high - low)) * (PLOT.right - PLOT.left));
  const bottom = PLOT.top + bars.length * ROW_HEIGHT;
  const grid = Array.from({ length: high - low + 1 }, (_, index) => 10 ** (low + index)).flatMap((ratio) => [
    `<path d="M${x(ratio)} ${PLOT.top}V${bottom}" stroke="${ratio === 1 ? COLOURS.text : COLOURS.grid}"/>`,
    text(x(ratio), bottom + 18, `${figure(ratio)}×`, 'middle'),
  ]);
  const rows = bars.flatMap(({ title, ratio, goal }, index) => {
    const y = PLOT.top + index * ROW_HEIGHT;
    return [
      text(PLOT.left - 64, y + 16, title, 'end'),
      text(PLOT.left - 10, y + 16, `${figure(ratio)}×`, 'end'),
      `<path d="M${x(1)} ${y + 12}H${x(ratio)}" stroke-width="14" stroke="${COLOURS[ratio < 1 ? 'slower' : 'faster']}"/>`,
      ...(goal ? [`<path d="M${x(goal)} ${y + 2}v20" stroke-width="3" stroke="${COLOURS.text}"/>`] : []),
    ];
  });
  const heading = "delta-rs's time divided by deltawright's. Right of 1× we are faster. A tick marks the goal.";
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 32}" role="img" font-family="sans-serif" font-size="13" fill="${COLOURS.text}">`,
    `<title>${heading}</title>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(WIDTH / 2, 30, heading, 'middle'),
    ...grid,
    ...rows,
    '</svg>\n',
  ].join('\n');
}

function text(x: number, y: number, content: string, anchor: string): string {
  const escaped = content.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<text x="${x}" y="${y}" text-anchor="${anchor}">${escaped}</text>`;
}
