version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - dupl
    - durationcheck
    - errname
    - errorlint
    - exhaustive
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - intrange
    - makezero
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - reassign
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      rules:
        backend:
          files: ["**/backend/**"]
          deny:
            - { pkg: sayso/app, desc: the backend knows nothing of the window }
            - { pkg: sayso/tray, desc: the backend knows nothing of the tray }
            - { pkg: github.com/wailsapp, desc: the backend knows nothing of Wails }
        policy:
          files: ["**/backend/policy/**", "!$test"]
          deny:
            - { pkg: os, desc: policy does no I/O; ask Facts }
            - { pkg: io, desc: policy does no I/O; ask Facts }
            - { pkg: net$, desc: policy does no I/O; ask Facts }
            - { pkg: net/http, desc: policy does no I/O; ask Facts }
            - { pkg: syscall, desc: policy does no I/O; ask Facts }
            - { pkg: sayso/backend/fsys, desc: policy does no I/O; ask Facts }
            - { pkg: sayso/backend/store, desc: policy does no I/O; ask Facts }
            - { pkg: sayso/backend/workspace, desc: policy does no I/O; ask Facts }
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules, build/cache]
    rules:
      - path: _test\.go
        linters: [dupl, errcheck, gocognit, unparam]
      # A name that explains itself needs no comment.
      - linters: [revive]
        text: "^exported: exported (method|function|type|const|var) .* should have comment"

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [sayso]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
