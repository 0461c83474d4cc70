packages:
  - packages/*
  - integration
verifyDepsBeforeRun: install
ignoredBuiltDependencies:
  - esbuild
  - msgpackr-extract
