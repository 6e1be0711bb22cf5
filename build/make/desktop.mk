# The desktop app: its page in frontend/, and the Go program that embeds it.

DESKTOP_TAGS := desktop,production,webkit2_41
LINT_TAGS += desktoptest
DESKTOP_LDFLAGS = $(LDFLAGS) -X main.version=$(VERSION)
NODE_MODULES := frontend/node_modules/.package-lock.json
PAGE := frontend/dist/index.html
PAGE_SOURCES := $(shell find frontend/src frontend/public -print) $(wildcard frontend/*.config.* frontend/index.html build/icons/*.svg)

DESKTOP_SYSTEM := $(shell go env GOOS)
DESKTOP_NEEDS_linux := gcc=build-essential pkg-config pc:gtk+-3.0=libgtk-3-dev pc:webkit2gtk-4.1=libwebkit2gtk-4.1-dev
DESKTOP_TEST_NEEDS := git chromium Xvfb=xvfb xdotool openbox dbus-daemon=dbus dunst \
	gnome-keyring-daemon=gnome-keyring /usr/share/fonts/truetype/dejavu=fonts-dejavu-core

.PHONY: desktop-setup desktop-test-setup desktop desktop-windows bindings lint-frontend test-desktop test-window bench-desktop screenshots

desktop-setup: $(PAGE)
	@$(NEED) $(DESKTOP_NEEDS_$(DESKTOP_SYSTEM))

desktop-test-setup: desktop-setup
	@$(NEED) $(DESKTOP_TEST_NEEDS)

$(NODE_MODULES): frontend/package-lock.json
	@$(NEED) node=nodejs npm
	cd frontend && npm ci

$(PAGE): $(NODE_MODULES) $(PAGE_SOURCES)
	cd frontend && npm run build

# Wails leaves it to its own tool to name this framework.
desktop: export CGO_LDFLAGS += $(if $(filter darwin,$(DESKTOP_SYSTEM)),-framework UniformTypeIdentifiers)
desktop: desktop-setup ## Build sayso-desktop
	go build -trimpath -tags $(DESKTOP_TAGS) -ldflags '$(DESKTOP_LDFLAGS)$(if $(EXE), -H windowsgui)' -o $(BIN)/sayso-desktop$(EXE) .

desktop-windows: $(PAGE)
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go build -trimpath -tags $(DESKTOP_TAGS) \
		-ldflags '$(DESKTOP_LDFLAGS) -H windowsgui' -o build/dist/windows-amd64/sayso-desktop.exe .

bindings: ## Write the window's TypeScript types from the Go types
	go test ./app/view -run Bindings -update

lint: lint-frontend

lint-frontend: $(NODE_MODULES)
	cd frontend && npm run lint

test: test-desktop

# The browser tests and the real desktop need Linux.
test-desktop: $(if $(filter linux,$(DESKTOP_SYSTEM)),test-window) $(PAGE)
	go test -count=1 ./app/... ./tray/...

test-window: desktop-test-setup
	go test -count=1 -timeout 30m -tags desktoptest ./test/desktop/...
	cd frontend && npm test

test-agents: desktop-test-setup

bench-desktop: desktop-test-setup ## Time the real window, and weigh the hidden app
	go test -tags desktoptest -run '^$$' -bench . -benchtime 20x -timeout 30m ./test/desktop

screenshots: desktop-test-setup ## Photograph every screen into frontend/test-results
	cd frontend && SCREENSHOTS=1 npm test
