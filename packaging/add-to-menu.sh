#!/bin/sh
# Puts the Trickwatch in this folder on the desktop's menu. Run it again after moving the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
cat >"$menu/trickwatch.desktop" <<ENTRY
[Desktop Entry]
Type=Application
Name=Trickwatch
Comment=Keeps the score of card games played with real cards
Exec="$(printf %s "$here/trickwatch" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')"
Icon=$here/trickwatch.png
Terminal=false
Categories=Game;CardGame;
ENTRY
echo "Trickwatch is on the menu."
