PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
TARGET = $(DESTDIR)$(PREFIX)

.PHONY: install install-cli uninstall share-cli share-desktop

# A hook that an agent starts during an upgrade must find a whole program, old or new.
install-program = install -m 755 $(BIN)/$(1)$(EXE) "$(TARGET)/bin/.$(1).new" && mv -f "$(TARGET)/bin/.$(1).new" "$(TARGET)/bin/$(1)$(EXE)"

install: install-cli desktop share-desktop ## Install everything into PREFIX: ~/.local, or /usr/local for root
	$(call install-program,sayso-desktop)
	cp -R $(SHARE)/desktop/. "$(TARGET)/share"
	sed 's|^Exec=.*|Exec="$(PREFIX)/bin/sayso-desktop"|' build/linux/sayso.desktop >"$(TARGET)/share/applications/sayso.desktop"

install-cli: share-cli ## Install sayso and sayso-hook alone; needs Go alone
	mkdir -p "$(TARGET)/bin" "$(TARGET)/share"
	$(call install-program,sayso-hook)
	$(call install-program,sayso)
	cp -R $(SHARE)/cli/. "$(TARGET)/share"
	@case ":$$PATH:" in *":$(PREFIX)/bin:"*) ;; *) echo 'Add $(PREFIX)/bin to your PATH.' ;; esac

# The hooks go first, since some agents refuse every call when their hook is missing.
uninstall: ## Take the hook out of your agents, and remove the programs; ~/.sayso stays
	$(if $(DESTDIR),,[ ! -x "$(PREFIX)/bin/sayso" ] || "$(PREFIX)/bin/sayso" uninstall --yes)
	cd "$(TARGET)" && rm -f bin/sayso$(EXE) bin/sayso-hook$(EXE) bin/sayso-desktop$(EXE) \
		share/man/man1/sayso.1.gz share/man/man1/sayso-*.1.gz share/applications/sayso.desktop share/icons/hicolor/*/apps/sayso.* \
		share/bash-completion/completions/sayso share/zsh/site-functions/_sayso share/fish/vendor_completions.d/sayso.fish

share-cli: cli
	rm -rf $(SHARE)/cli
	mkdir -p $(addprefix $(SHARE)/cli/,bash-completion/completions zsh/site-functions fish/vendor_completions.d man/man1)
	$(BIN)/sayso completion bash >$(SHARE)/cli/bash-completion/completions/sayso
	$(BIN)/sayso completion zsh >$(SHARE)/cli/zsh/site-functions/_sayso
	$(BIN)/sayso completion fish >$(SHARE)/cli/fish/vendor_completions.d/sayso.fish
	$(GO_BUILD_CLI) -o $(CACHE)/tools/ ./build/manual
	$(CACHE)/tools/manual $(SHARE)/cli/man/man1
	gzip -9n $(SHARE)/cli/man/man1/*.1

share-desktop:
	rm -rf $(SHARE)/desktop
	mkdir -p $(SHARE)/desktop/applications $(SHARE)/desktop/icons/hicolor/scalable/apps
	cp build/linux/sayso.desktop $(SHARE)/desktop/applications
	cp build/icons/sayso.svg $(SHARE)/desktop/icons/hicolor/scalable/apps
	for size in 32 48 64 128 256 512; do \
		folder=$(SHARE)/desktop/icons/hicolor/$${size}x$$size/apps; \
		mkdir -p $$folder && cp build/icons/sayso-$$size.png $$folder/sayso.png || exit; \
	done
