import type { TsdownPlugin } from 'tsdown';

const DEFERRED_REQUIRE = /Promise\.resolve\(\)\.then\(\(\) => (.*require\("@google-cloud\/storage"\)(?:, 1\))?)\)/g;

/** Mends the two things in Rolldown's output that would break when a user bundles it again. */
export function rebundling(): TsdownPlugin {
  return {
    name: 'rebundling',
    renderChunk: (code) =>
      code
        // A bundler lets an optional package be absent only if its `require` stands directly in a `try`.
        .replace(DEFERRED_REQUIRE, '$1')
        // A CommonJS bundle has no import.meta. This `require` loads only Node's own modules, so any base will do.
        .replace('createRequire(import.meta.url)', 'createRequire(process.execPath)'),
  };
}
