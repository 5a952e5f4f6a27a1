#!/usr/bin/env bash
# Unpacks into FOLDER the libraries that conda-forge has only as machine code. They are Debian 13's source packages.
# Usage: web/fetch_sources.sh FOLDER
set -euo pipefail

folder=$1
# The package, its upstream archive, and that archive's SHA-256.
sources=(
    "quickjs quickjs_2025.04.26.orig.tar.xz ec81da5b3249ed648dbc7df4a1654988910e66a118d9b71cb63534216efcfbbe"
    "sleef sleef_3.6.1.orig.tar.gz 441dcf98c0f22e5d5e553d007f3b93e89eb58e4c66e340da8af5e7f67d1dc24c"
    "freetype freetype_2.13.3+dfsg.orig.tar.xz 686ec73cbf6783b245dd068a09ce807b729ac0f8a46dd70f7867923c32fdf4de"
    "googletest googletest_1.16.0.orig.tar.gz 2f54382b5d13d6cd0be2afc524f1e510d37f8ba78c2d439c5bea64ef37e30d01"
)

# With lists of its own, apt needs no root and leaves the machine's alone.
apt_here() {
    apt-get -qq -o "Dir::Etc::SourceList=$folder/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::Cache=$folder/apt/cache" -o "APT::Sandbox::User=$(id -un)" "$@"
}

download() {
    local package=$1 archive=$2 mirror=${RONDO_DEBIAN_MIRROR:-}
    # shellcheck disable=SC2016 # the variable is apt's
    [[ -n $mirror ]] || mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 2>/dev/null |
        grep -m 1 '/debian/$' || true)
    if [[ -z $mirror ]] || ! command -v apt-get >/dev/null; then
        echo "dev: the web player needs $archive, from Debian 13's source package '$package'." >&2
        echo "Put it in $folder; or, where there is apt-get, name a mirror in RONDO_DEBIAN_MIRROR." >&2
        exit 1
    fi
    if [[ ! -e $folder/apt/fresh ]]; then
        mkdir -p "$folder"/apt/{lists/partial,cache}
        # The machine may lack that release's key. The archive's own digest is checked below.
        echo "deb-src [trusted=yes] $mirror trixie main" >"$folder/apt/sources.list"
        apt_here update && touch "$folder/apt/fresh"
    fi
    (cd "$folder/apt" && apt_here source --download-only "$package" && mv "$archive" "$folder")
}

mkdir -p "$folder"
trap 'rm -rf "$folder/apt"' EXIT
for source in "${sources[@]}"; do
    read -r package archive digest <<<"$source"
    [[ $(cat "$folder/$package/.digest" 2>/dev/null) != "$digest" ]] || continue
    echo "dev: fetching the source of $package (once)" >&2
    [[ -e $folder/$archive ]] || download "$package" "$archive" >&2
    if ! sha256sum --check --status <<<"$digest $folder/$archive"; then
        echo "dev: $folder/$archive is not the archive that Rondo expects; delete it and try again" >&2
        exit 1
    fi
    rm -rf "${folder:?}/$package" && mkdir "$folder/$package"
    tar --extract --file "$folder/$archive" --directory "$folder/$package" --strip-components 1
    echo "$digest" >"$folder/$package/.digest"
done
