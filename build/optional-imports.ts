import type { TsdownPlugin } from 'tsdown';

const DEFERRED_REQUIRE = /Promise\.resolve\(\)\.then\(\(\) => (.*require\("@google-cloud\/storage"\)(?:, 1\))?)\)/g;

/**
 * A user's bundler lets a package be absent only if its `require` stands directly in a `try`. In CommonJS, Rolldown
 * moves it into a callback, so this moves it back.
 */
export function optionalImports(): TsdownPlugin {
  return { name: 'optional-imports', renderChunk: (code) => code.replace(DEFERRED_REQUIRE, '$1') };
}
