#!/usr/bin/env bash
# Puts the sources in $1 in a repository, and configures a project that fetches them from there. Building it would
# compile the engine again, so this only looks at what a build would do.
set -euo pipefail
command -v git >/dev/null || { echo "skipped: git is not on the PATH" && exit 77; }
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

unset "${!GIT_@}" RONDO_ENV
export GIT_CONFIG_GLOBAL=/dev/null
git init --quiet --initial-branch=main rondo
cp -R "$1"/{CMakeLists.txt,LICENSE,cmake,include,schema,src,templates,types} rondo
git -C rondo add .
git -C rondo -c user.name=test -c user.email=test commit --quiet --message=Rondo

"$CMAKE" -S "$here" -B outside -G Ninja -DRONDO_URL="file://$work/rondo"

ninja -C outside -t commands all >planned
grep -q 'librondo_player\.a.*librondo_core\.a' planned
if grep -E 'librondo_(cli|tools|importers)\.a' planned; then
    echo "the project builds modules that it does not link"
    exit 1
fi
ninja -C outside -t commands rondo >/dev/null
