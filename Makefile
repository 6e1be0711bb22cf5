# Each target sets up what it needs. build/make/ holds further targets, and adds
# prerequisites to lint and test.

.DEFAULT_GOAL := help

ifeq ($(shell command -v go),)
$(error Sayso is built with Go 1.26 or later: install it from https://go.dev/dl)
endif

BIN := build/bin
CACHE := build/cache
DIST := build/dist
# SHARE holds what is installed beside the programs, laid out as in PREFIX/share.
SHARE := $(CACHE)/share
EXE := $(shell go env GOEXE)
# The number of commits orders the builds of one release, for package managers.
VERSION := 0.2.0$(shell count=$$(git rev-list --count HEAD 2>/dev/null) && echo "+$$count.$$(git rev-parse --short HEAD)")
LDFLAGS := -s -w -X sayso/backend/cli.version=$(VERSION)
# Without the tag, gRPC, which the OTLP exporter's types import, links its debugging pages.
GO_BUILD_CLI := CGO_ENABLED=0 go build -trimpath -tags grpcnotrace -ldflags '$(LDFLAGS)'
# A process that lives for a millisecond has no use for a memory profile, for the runtime's watch on the CPU
# quota, or for the mark bits that the newer collector sets up. A Go with only that collector builds with it.
GO_BUILD_HOOK := CGO_ENABLED=0 GOEXPERIMENT=$(shell GOEXPERIMENT=nogreenteagc go env GOEXPERIMENT 2>/dev/null) go build -trimpath \
	-ldflags '-s -w -X runtime.godebugDefault=profstackdepth=0,updatemaxprocs=0,decoratemappings=0'
# build-static builds sayso and sayso-hook into the folder $(1), with the variables $(2).
define build-static
$(2) $(GO_BUILD_CLI) -o $(1)/ ./backend/cmd/sayso
$(2) $(GO_BUILD_HOOK) -o $(1)/ ./backend/cmd/sayso-hook
endef
COMMA := ,
LINT_TAGS := agents desktoptest
NEED := build/scripts/need

# Tools are pinned here, so that they stay out of go.mod.
GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := $(CACHE)/tools/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint$(EXE)

HAS_DISPLAY := $(DISPLAY)$(WAYLAND_DISPLAY)$(if $(SSH_CONNECTION),,$(filter darwin windows,$(shell go env GOOS)))

include $(sort $(wildcard build/make/*.mk))

.PHONY: help run build cli test test-backend lint lint-go vet-systems clean

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sort | awk -F ':.*## ' '{ printf "make %-14s %s\n", $$1, $$2 }'

run: cli $(if $(HAS_DISPLAY),desktop) ## Open the app, or the terminal inbox where there is no display
	$(if $(HAS_DISPLAY),$(BIN)/sayso-desktop,$(BIN)/sayso inbox)

build: cli desktop ## Build the three programs into build/bin

cli: ## Build sayso and sayso-hook; needs Go alone
	$(call build-static,$(CACHE)/cli)
	@# Only whole huge pages can be cached as such; see backend/internal/hugepage.
	$(if $(filter linux,$(shell go env GOOS)),truncate --size=%2M $(CACHE)/cli/sayso-hook)
	@# A copy starts faster than the linker's own file, whose pages Linux caches one by one.
	@mkdir -p $(BIN) && install $(CACHE)/cli/* $(BIN)/

test: test-backend ## Run the tests, but for those with real agents

# Tests start programs that they build, which Go's cache of results knows nothing of.
test-backend:
	@$(NEED) git tmux zsh dash ssh=openssh-client
	go test -count=1 ./backend/... ./test/leaks

lint: lint-go vet-systems ## Lint everything, and vet the code for Windows and macOS

lint-go: $(GOLANGCI_LINT) desktop-setup
	go mod tidy -diff
	$(GOLANGCI_LINT) run --build-tags $(subst $() ,$(COMMA),$(strip $(DESKTOP_TAGS) $(LINT_TAGS))) ./...

# Wails needs a Mac to build for one. The flags are those of dist, so the two share Go's cache.
vet-systems: desktop-setup
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go vet -trimpath -tags $(DESKTOP_TAGS),grpcnotrace ./backend/... ./app/... ./tray/... .
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go vet -trimpath -tags grpcnotrace ./backend/...

$(GOLANGCI_LINT):
	GOBIN="$(abspath $(@D))" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

clean: ## Remove what the build made
	rm -rf $(BIN) $(CACHE) $(DIST)
