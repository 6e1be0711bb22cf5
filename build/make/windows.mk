POWERSHELL := $(abspath $(CACHE)/tools/powershell)
# The tests take the PowerShell on the PATH, and otherwise the one that is installed here.
export PATH := $(PATH):$(POWERSHELL)/bin
LINT_TAGS += wine

.PHONY: powershell test-wine

test-backend: powershell

powershell:
	@command -v pwsh >/dev/null || { command -v micromamba >/dev/null && \
		micromamba create --yes --quiet --prefix $(POWERSHELL) --channel conda-forge 'powershell>=7.6'; } || \
		{ echo "The tests need PowerShell 7.5 or later. Put pwsh on the PATH, or micromamba, with which this installs it." >&2; exit 1; }

test-wine: ## Give the cases for Windows to the Windows hook, under Wine
	@$(NEED) git wine /usr/lib/wine/wine64=wine64 x86_64-w64-mingw32-ld=binutils-mingw-w64-x86-64
	go test -tags wine -count=1 ./test/wine
