# The commit of release 0.1.1, which wrote version 1 of every format.
RELEASED := 9b4fd3e
RELEASED_BIN := $(CACHE)/released-$(RELEASED)/bin

.PHONY: test-upgrade

test: test-upgrade

test-upgrade: $(RELEASED_BIN) ## Open a home that an earlier release wrote; needs git's whole history
	go test -count=1 -tags upgrade ./test/upgrade -released "$(abspath $<)"

$(RELEASED_BIN):
	mkdir -p $(@D)/source
	git archive --output $(@D)/source.tar $(RELEASED) go.mod go.sum backend
	tar -C $(@D)/source -xf $(@D)/source.tar
	CGO_ENABLED=0 go -C $(@D)/source build -trimpath -tags grpcnotrace -o "$(abspath $@)/" ./backend/cmd/...
	rm -r $(@D)/source $(@D)/source.tar

LINT_TAGS += upgrade
