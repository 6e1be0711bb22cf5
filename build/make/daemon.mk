.PHONY: soak bench-daemon keyring-setup

test-backend: keyring-setup

keyring-setup:
ifeq ($(shell go env GOOS),linux)
	@$(NEED) dbus-daemon=dbus gnome-keyring-daemon=gnome-keyring
endif

soak: ## Run the reliability tests at their full sizes
	go test -count=1 -tags soak -timeout 1h -v -run 'UnderLoad|Kills' ./backend/inbox/daemon

bench-daemon: ## Time asks and the history, and measure the idle daemon
	go test -run '^$$' -bench 'BenchmarkAsk$$' -benchtime 100x ./backend/inbox/daemon
	go test -run '^$$' -bench IdleDaemon -benchtime 1x ./backend/inbox/daemon
	go test -run '^$$' -bench MillionRecords -benchtime 10x ./backend/history
