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
        tray:
          files: ["**/tray/**"]
          deny: [{ pkg: sayso/app, desc: the tray draws the state that the app gives it }]
        # The table in docs/architecture.md.
        vocabulary:
          files: ["**/backend/action/*.go", "**/backend/text/words/*.go", "**/backend/text/display/*.go", "**/backend/internal/fsys/*.go", "**/backend/agents/footprint/*.go", "!$test"]
          list-mode: lax
          deny: [{ pkg: sayso/, desc: docs/architecture.md says what this package may import }]
        workspace:
          files: ["**/backend/analysis/workspace/*.go", "!$test"]
          list-mode: lax
          allow: [sayso/backend/action, sayso/backend/internal/fsys]
          deny: [{ pkg: sayso/, desc: docs/architecture.md says what this package may import }]
        words:
          files: ["**/backend/analysis/word/*.go", "**/backend/analysis/cmdline/*.go", "!$test"]
          list-mode: lax
          allow: [sayso/backend/action, sayso/backend/text, sayso/backend/analysis/word]
          deny: [{ pkg: sayso/, desc: docs/architecture.md says what this package may import }]
        shell:
          files: ["**/backend/analysis/shell/*.go", "**/backend/analysis/command/*.go", "!$test"]
          list-mode: lax
          allow: [sayso/backend/action, sayso/backend/text, sayso/backend/internal/fsys, sayso/backend/analysis/workspace, sayso/backend/analysis/word, sayso/backend/analysis/command, sayso/backend/analysis/cmdline]
          deny: [{ pkg: sayso/, desc: docs/architecture.md says what this package may import }]
        powershell:
          files: ["**/backend/analysis/powershell/**", "!$test"]
          list-mode: lax
          allow: [sayso/backend/action, sayso/backend/text, sayso/backend/analysis/workspace, sayso/backend/analysis/word, sayso/backend/analysis/command, sayso/backend/analysis/cmdline, sayso/backend/analysis/powershell]
          deny: [{ pkg: sayso/, desc: docs/architecture.md says what this package may import }]
        program:
          files: ["**/backend/analysis/program/*.go", "!$test"]
          list-mode: lax
          allow: [sayso/backend/action, sayso/backend/text, sayso/backend/internal/fsys, sayso/backend/analysis/workspace, sayso/backend/analysis/word, sayso/backend/analysis/command, sayso/backend/analysis/cmdline]
          deny: [{ pkg: sayso/, desc: docs/architecture.md says what this package may import }]
        languages:
          files: ["**/backend/analysis/inline/**", "**/backend/analysis/tasks/*.go", "!$test"]
          list-mode: lax
          allow: [sayso/backend/action, sayso/backend/text/words, sayso/backend/analysis/inline]
          deny: [{ pkg: sayso/, desc: docs/architecture.md says what this package may import }]
        destinations:
          files: ["**/backend/analysis/verb/*.go", "**/backend/analysis/destination/*.go", "**/backend/analysis/forge/*.go", "**/backend/analysis/web/*.go", "**/backend/analysis/mcp/*.go", "!$test"]
          list-mode: lax
          allow: [sayso/backend/action, sayso/backend/text, sayso/backend/internal/fsys, sayso/backend/analysis/workspace, sayso/backend/analysis/word, sayso/backend/analysis/inline/sql, sayso/backend/analysis/verb, sayso/backend/analysis/destination, sayso/backend/analysis/forge, sayso/backend/analysis/web]
          deny: [{ pkg: sayso/, desc: docs/architecture.md says what this package may import }]
        families:
          files: ["**/backend/analysis/program/*/*.go", "!$test"]
          list-mode: lax
          allow: [sayso/backend/action, sayso/backend/text, sayso/backend/internal/fsys, sayso/backend/analysis/workspace, sayso/backend/analysis/word, sayso/backend/analysis/command, sayso/backend/agents/footprint, sayso/backend/analysis/cmdline, sayso/backend/analysis/inline, sayso/backend/analysis/powershell/syntax, sayso/backend/analysis/tasks, sayso/backend/analysis/program, sayso/backend/analysis/destination, sayso/backend/analysis/verb, sayso/backend/analysis/web, sayso/backend/analysis/forge]
          deny: [{ pkg: sayso/, desc: docs/architecture.md says what this package may import }]
        analysis:
          files: ["**/backend/analysis/*.go", "!$test"]
          list-mode: lax
          allow: [sayso/backend/action, sayso/backend/agents/footprint, sayso/backend/text, sayso/backend/internal/fsys, sayso/backend/analysis]
          deny: [{ pkg: sayso/, desc: docs/architecture.md says what this package may import }]
        adapters:
          files: ["**/backend/agents/agent/*.go", "**/backend/agents/kit/wire/*.go", "**/backend/agents/supported/*/adapter/*.go", "!$test"]
          list-mode: lax
          allow: [sayso/backend/action, sayso/backend/policy, sayso/backend/store$, sayso/backend/text, sayso/backend/internal, sayso/backend/agents/agent, sayso/backend/agents/kit/wire, sayso/backend/agents/supported/claude/adapter]
          deny: [{ pkg: sayso/, desc: the hook links this package }]
        engine:
          files: ["**/backend/engine/**", "!$test"]
          list-mode: lax
          allow: [sayso/backend/agents/footprint]
          deny:
            - { pkg: sayso/backend/agents, desc: the engine knows the agents by their footprint alone }
            - { pkg: sayso/backend/inbox, desc: the inbox judges through the engine }
        without-setup:
          files: ["**/backend/inbox/daemon/*.go", "**/backend/agents/transcript/*.go", "!$test"]
          deny: [{ pkg: sayso/backend/agents/setup, desc: only the interfaces change an agent's settings }]
        manage:
          files: ["**/backend/manage/*.go", "!$test"]
          deny:
            - { pkg: sayso/backend/inbox/client, desc: manage reaches the daemon through ipc }
            - { pkg: sayso/backend/inbox/daemon, desc: manage reaches the daemon through ipc }
        import-and-export:
          files: ["**/backend/agents/importer/*.go", "**/backend/agents/export/*.go", "!$test"]
          deny:
            - { pkg: sayso/backend/agents/importer, desc: what both need belongs in the agent's codec }
            - { pkg: sayso/backend/agents/export, desc: what both need belongs in the agent's codec }
        policy:
          files: ["**/backend/policy/**", "!$test"]
          list-mode: lax
          allow: [sayso/backend/action, sayso/backend/agents/footprint, sayso/backend/policy, sayso/backend/text]
          deny:
            - { pkg: sayso/, desc: docs/architecture.md says what this package may import }
            - { pkg: os, desc: policy does no I/O; ask Facts }
            - { pkg: io, desc: policy does no I/O; ask Facts }
            - { pkg: net$, desc: policy does no I/O; ask Facts }
            - { pkg: net/http, desc: policy does no I/O; ask Facts }
            - { pkg: syscall, desc: policy does no I/O; ask Facts }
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
      # The hook links these packages, and must not link net/http.
      - path: backend/analysis/
        linters: [usestdlibvars]
      - linters: [misspell]
        text: mosquitto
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
