version: "2"
run:
  build-tags: [interop, soak]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, intrange, nilerr, revive, unconvert, usestdlibvars, wastedassign]
  settings:
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: unreachable-code
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,testing.TB"}]
  exclusions:
    # Closing what was only read, and printing, have no failure worth handling.
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
