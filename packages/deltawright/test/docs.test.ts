// Type-checks the `ts` blocks of the README and the docs against the source.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const ENTRY = 'packages/deltawright/src/index.ts';
/** A name in lower case that a page never declares stands for a value of the reader's own. */
const READERS_OWN = /^(Cannot find name|No value exists in scope for the shorthand property) '[a-z]/;

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

/** The names that a module declares at its top level, or exports from another. */
function namesIn(code: string): string[] {
  const names: string[] = [];
  const visit = (node: ts.Node) => {
    const { name } = node as ts.NamedDeclaration;
    if (name && ts.isIdentifier(name)) names.push(name.text);
    if (ts.isVariableDeclaration(node) || ts.isBindingElement(node)) ts.forEachChild(node.name, visit);
    else if (ts.isVariableStatement(node)) node.declarationList.declarations.forEach(visit);
    else if (ts.isImportDeclaration(node) && node.importClause) visit(node.importClause);
    else if (ts.isExportDeclaration(node) && node.exportClause) visit(node.exportClause);
    else if (ts.isImportClause(node) || ts.isNamedImports(node) || ts.isNamedExports(node))
      ts.forEachChild(node, visit);
  };
  ts.createSourceFile('block.ts', code, ts.ScriptTarget.Latest).statements.forEach(visit);
  return [...new Set(names)];
}

/** Each block is a module, on its own line numbers. It sees the public exports, and what earlier blocks declared. */
function modulesOf(page: string, text: string): [string, string][] {
  const origins = new Map(namesIn(read(ENTRY)).map((name) => [name, 'deltawright']));
  return Array.from(text.matchAll(/^ *```(?:ts|typescript)\n(.*?)^ *```/gms), ({ 1: code, index }) => {
    const path = join(ROOT, `${page}.${index}.ts`);
    const own = namesIn(code);
    const imports = [...origins]
      .filter(([name]) => !own.includes(name))
      .map(([name, origin]) => `import { ${name} } from ${JSON.stringify(origin)};`);
    if (!own.includes('table') && !origins.has('table')) imports.push('declare const table: DeltaTable;');
    for (const name of own) origins.set(name, path);
    const unexported = own.filter((name) => !new RegExp(`^export [\\w ]*\\b${name}\\b`, 'm').test(code));
    const padding = '\n'.repeat(text.slice(0, index).split('\n').length);
    return [path, `${imports.join('')}${padding}${code}export { ${unexported} };`];
  });
}

function faultsIn(pages: Record<string, string>): string[] {
  const modules = new Map(Object.entries(pages).flatMap(([page, text]) => modulesOf(page, text)));
  const base = ts.parseJsonConfigFileContent(JSON.parse(read('tsconfig.base.json')), ts.sys, ROOT).options;
  const paths = { deltawright: [`./${ENTRY}`], 'deltawright/testing': ['./packages/deltawright/src/testing.ts'] };
  const options = { ...base, paths: { ...base.paths, ...paths }, noImplicitAny: false, verbatimModuleSyntax: false };
  const host = ts.createCompilerHost(options);
  host.getCurrentDirectory = () => ROOT;
  host.fileExists = (path) => modules.has(path) || ts.sys.fileExists(path);
  host.readFile = (path) => modules.get(path) ?? ts.sys.readFile(path);
  const program = ts.createProgram([...modules.keys(), join(ROOT, 'build/modules.d.ts')], options, host);
  return [...modules.keys()].flatMap((path) => {
    const file = program.getSourceFile(path)!;
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].flatMap((fault) => {
      const message = ts.flattenDiagnosticMessageText(fault.messageText, ' ');
      const line = file.getLineAndCharacterOfPosition(fault.start ?? 0).line + 1;
      return READERS_OWN.test(message) ? [] : `${path.slice(ROOT.length).replace(/\.\d+\.ts$/, '')}:${line} ${message}`;
    });
  });
}

test('the code in the docs compiles, and planted mistakes do not', { timeout: 600_000 }, () => {
  const docs = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
  const pages = ['README.md', ...docs.map((name) => `docs/${name}`)];
  const planted = [
    'await table.apend(rows);',
    "const typed = await DeltaTable.create(url, { schema: { id: 'long' } });",
    'await typed.append([{ idd: 1 }]);',
    'await DeltaTabel.open(url);',
  ].map((code) => `\`\`\`ts\n${code}\n\`\`\`\n`);
  const faults = faultsIn({
    ...Object.fromEntries(pages.map((page) => [page, read(page)])),
    planted: planted.join(''),
  });
  expect(faults.filter((fault) => !fault.startsWith('planted'))).toEqual([]);
  expect(faults.map((fault) => fault.split(' ')[0])).toEqual(['planted:2', 'planted:8', 'planted:11']);
});
