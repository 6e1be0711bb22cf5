#!/bin/sh
# Renders the app's and the tray's icons from sayso.svg. Needs rsvg-convert and ImageMagick.
set -eu
cd "$(dirname "$0")"

for size in 32 48 64 128 256 512; do
	rsvg-convert -w "$size" sayso.svg -o "sayso-$size.png"
done
rsvg-convert -w 1024 sayso.svg -o ../appicon.png
cp sayso-128.png ../../app/icon.png

# tray NAME COLOUR [TEXT] draws the bubble, with TEXT in place of the tick.
tray() {
	style='font-family="Inter, sans-serif" font-weight="800" font-size="42" text-anchor="middle" fill="#fff"'
	# The tray library garbles half-transparent pixels on Linux, so the outline has none.
	sed -e "s/#5157e0/$2/" -e "${3:+s|<path fill=\"none\".*|<text x=\"32\" y=\"44\" $style>$3</text>|}" sayso.svg |
		rsvg-convert -w 96 | convert - -channel A -threshold 50% +channel -strip "PNG32:../../tray/icons/$1.png"
}
tray idle '#74778a'
tray unprotected '#d13438' '!'
for count in 1 2 3 4 5 6 7 8 9; do
	tray "$count" '#5157e0' "$count"
done
tray many '#5157e0' '9+'
