packages:
  - apps/*
  - packages/*
  - e2e

engineStrict: true

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
