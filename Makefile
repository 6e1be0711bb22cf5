# Further targets, and further prerequisites of lint and test, are in build/make/.

.DEFAULT_GOAL := help

BIN := build/bin
CACHE := build/cache
EXE := $(shell go env GOEXE)
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
LDFLAGS := -s -w -X sayso/backend/cli.version=$(VERSION)
GO_BUILD_STATIC := CGO_ENABLED=0 go build -trimpath -ldflags '$(LDFLAGS)'

include $(sort $(wildcard build/make/*.mk))

.PHONY: help cli

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sort | awk -F ':.*## ' '{ printf "make %-14s %s\n", $$1, $$2 }'

cli: ## Build sayso and sayso-hook into build/bin; needs Go alone
	$(GO_BUILD_STATIC) -o $(BIN)/ ./backend/cmd/...
