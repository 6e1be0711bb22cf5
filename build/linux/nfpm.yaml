name: sayso
version: ${VERSION}
version_schema: none
arch: ${GOARCH}
section: devel
priority: optional
maintainer: Sayso
description: |
  Answers the permission requests of coding agents
  One policy covers every agent on the machine. Routine work runs, destructive
  work is refused, and the calls in between wait in one inbox.
depends:
  - git
  - libc6
  - libgtk-3-0t64 | libgtk-3-0
  - libwebkit2gtk-4.1-0
umask: 0o022
contents:
  - src: build/bin/sayso*
    dst: /usr/bin/
  - src: build/cache/share/cli
    dst: /usr/share
    type: tree
  - src: build/cache/share/desktop
    dst: /usr/share
    type: tree
  # Debian's zsh does not look in site-functions below /usr/share.
  - src: ../site-functions/_sayso
    dst: /usr/share/zsh/vendor-completions/_sayso
    type: symlink
