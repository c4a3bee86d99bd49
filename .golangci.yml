version: "2"
run:
  allow-parallel-runners: true
  build-tags: [bench, compat, limits, terminal]
linters:
  enable: [copyloopvar, errorlint, gocritic, intrange, misspell, revive, unconvert, unparam, usetesting]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
