LINT_TAGS += agents

.PHONY: test-agents

# The agents are downloaded once, into SAYSO_AGENTS_CACHE or the user's cache folder.
test-agents: ## Drive the real coding agents through Sayso, against a scripted model
	@build/scripts/need git tmux pgrep=procps node=nodejs npm bwrap=bubblewrap
	go test -tags agents -count=1 -timeout 30m ./test/agents/...
