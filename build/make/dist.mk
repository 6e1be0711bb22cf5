NFPM_VERSION := v2.48.0
NFPM := $(CACHE)/tools/nfpm-$(NFPM_VERSION)/nfpm$(EXE)
ARCH := $(shell go env GOARCH)
MACOS_TARGETS := dist-darwin-arm64 dist-darwin-amd64

.PHONY: dist dist-deb dist-linux dist-windows $(MACOS_TARGETS)

dist: dist-deb dist-linux dist-windows $(MACOS_TARGETS) ## Build the packages for Linux, Windows and macOS into build/dist; runs on Linux
	cd $(DIST) && sha256sum sayso?$(VERSION)* >SHA256SUMS

dist-deb: build share-cli share-desktop $(NFPM)
	mkdir -p $(DIST)
	VERSION=$(VERSION) GOARCH=$(ARCH) $(NFPM) package --config build/linux/nfpm.yaml --packager deb --target $(DIST)

# An archive is laid out as a prefix, so unpacking it into ~/.local installs it.
archive = tar -C $(DIST)/$(1) --owner=0 --group=0 --sort=name -czf $(DIST)/sayso-$(VERSION)-$(1).tar.gz bin share
fresh-prefix = rm -rf $(DIST)/$(1) && mkdir -p $(DIST)/$(1)/bin && cp -R $(SHARE)/cli $(DIST)/$(1)/share

dist-linux: build share-cli share-desktop
	$(call fresh-prefix,linux-$(ARCH))
	cp $(addprefix $(BIN)/,sayso sayso-hook sayso-desktop) $(DIST)/linux-$(ARCH)/bin
	cp -R $(SHARE)/desktop/. $(DIST)/linux-$(ARCH)/share
	$(call archive,linux-$(ARCH))

$(MACOS_TARGETS): dist-darwin-%: share-cli
	$(call fresh-prefix,darwin-$*)
	$(call build-static,$(DIST)/darwin-$*/bin,GOOS=darwin GOARCH=$*)
	$(call archive,darwin-$*)

dist-windows: desktop-windows
	@$(NEED) zip
	$(call build-static,$(DIST)/windows-amd64,GOOS=windows GOARCH=amd64)
	zip -qj $(DIST)/sayso-$(VERSION)-windows-amd64.zip $(DIST)/windows-amd64/*.exe

$(NFPM):
	GOBIN="$(abspath $(@D))" go install github.com/goreleaser/nfpm/v2/cmd/nfpm@$(NFPM_VERSION)
