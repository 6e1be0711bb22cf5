.PHONY: bench bench-large bench-tail bench-sandbox oracle

# BENCH_FLAGS can add -traffic FILE, -calls N, -shell zsh, -small-pages and -peer COMMAND.
bench: cli ## Time the hook beside an empty Go program
	go test ./test/bench -run '^$$' -bench 'Hook$$' -benchtime 1x $(BENCH_FLAGS)

bench-large: cli ## The same with 200,000 files, 1,000 rules and 1,000 saved actions
	go test ./test/bench -run '^$$' -bench LargeHome -benchtime 1x -timeout 0 $(BENCH_FLAGS)

bench-tail: cli ## Time calls that name large folders or are very large, and list the slowest cases
	go test ./test/bench -run '^$$' -bench 'Tail|Slowest' -benchtime 1x -timeout 0 $(BENCH_FLAGS)

bench-sandbox: cli ## Time what the sandbox adds to a command
	go test ./test/bench -run '^$$' -bench Sandbox -benchtime 1x $(BENCH_FLAGS)

oracle: powershell ## Check the shell analysis against real bash, zsh and PowerShell, on 100,000 generated commands each
	go test ./backend/analysis -run 'Oracle|Alike' -v -timeout 0 -oracle.count 100000

.PHONY: bench-undo undo-property

bench-undo: cli ## Time snapshots, deletes and rewinds in large worktrees, and weigh the store
	go test ./test/bench -run '^$$' -bench Undo -benchtime 1x -timeout 0 $(BENCH_FLAGS)

undo-property: ## Destroy and rewind 10,000 random worktrees, and kill snapshots and rewinds
	go test ./backend/protect/undo -run 'EveryByte|Killed' -timeout 0 -undo.rounds 10000 -undo.kills 100
