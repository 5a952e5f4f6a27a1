#!/usr/bin/env bash
# Puts the sources in $1 in a repository, and builds a project that fetches them from there.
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

# With the compiler's cache, only the first run compiles anything.
export CCACHE_BASEDIR=$work CCACHE_NOHASHDIR=1
"$CMAKE" -S "$here" -B outside -G Ninja -DRONDO_URL="file://$work/rondo" \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$(command -v ccache || true)"
"$CMAKE" --build outside --parallel 2 >/dev/null
[[ $(outside/outside) == "[1,2]" ]]
ninja -C outside -n whole rondo >/dev/null
