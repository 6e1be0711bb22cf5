# The app looks for sayso-hook beside itself, so the bundle holds all three programs in one folder.

APP := $(DIST)/Sayso.app

.PHONY: dist-app app-layout

dist-app: app-layout ## Build Sayso.app, with all three programs, into build/dist; runs on a Mac
	sips -s format icns build/icons/sayso-512.png --out $(APP)/Contents/Resources/sayso.icns >/dev/null
	@# This signature names nobody. Without one, Apple silicon takes the bundle for damaged.
	codesign --force --deep --sign - $(APP)
	ditto -c -k --keepParent $(APP) $(DIST)/sayso-$(VERSION)-app-darwin-$(ARCH).zip

app-layout: build
	rm -rf $(APP)
	mkdir -p $(APP)/Contents/MacOS $(APP)/Contents/Resources
	cp $(addprefix $(BIN)/,sayso sayso-hook sayso-desktop) $(APP)/Contents/MacOS
	sed 's/@VERSION@/$(firstword $(subst +, ,$(VERSION)))/' build/darwin/Info.plist >$(APP)/Contents/Info.plist
