packages:
  - packages/*
  - integration
verifyDepsBeforeRun: install
ignoredBuiltDependencies:
  - esbuild
