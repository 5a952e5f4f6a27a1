#!/usr/bin/env bash
# Installs the build in $2, uses the command from there, and builds a project against it.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$CMAKE" --install "$2" --prefix "$work/first" >/dev/null
mv first "a prefix"
if grep -rlF -e "$1" -e "$2" "a prefix/lib/cmake" || find "a prefix" -type l | grep .; then
    echo "those lead back to the source or the build"
    exit 1
fi

ln -s "a prefix/bin/rondo" rondo
bare() { env -i HOME="$work" PATH=/usr/bin:/bin "$@"; }
bare ./rondo new game
bare ./rondo test game
bare ./rondo export game --out shipped
bare shipped/play simulate --ticks 5

"$CMAKE" -S "$here" -B outside -G Ninja -DCMAKE_PREFIX_PATH="$work/a prefix" >/dev/null
"$CMAKE" --build outside
[[ $(bare outside/outside) == "3 ticks" ]]
bare outside/whole check game
