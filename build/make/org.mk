.PHONY: test-collector

test: test-collector

# A module of its own keeps the Collector out of Sayso's go.mod.
test-collector: ## Export decisions to the OpenTelemetry Collector's own receiver
	go -C test/collector test -count=1 ./...
