#!/usr/bin/env bash
# Runs one fuzzer from the tests' programs, and from what earlier runs found. `./dev fuzz` calls it.
# Usage: run.sh BUILD_DIR TARGET [LIBFUZZER FLAGS]
set -euo pipefail

build=$1 target=$2
shift 2
tests=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$build/fuzz
rm -rf "$work/seeds"
mkdir -p "$work/seeds" "$work/$target"

# A seed for each case, with what its file's cases share, and without comments or marks.
find "$tests/drift" -name '*.drs' -exec awk -v seeds="$work/seeds" '
    FNR == 1 || /^\/\/ ===/ {
        close(seed)
        seed = seeds "/" ++count
        sharing = FNR == 1 && !/^\/\/ ===/
        if (FNR == 1) shared = ""
        printf "%s", shared >seed
    }
    { gsub(/«|»|\/\/ .*/, "") }
    NF { print >seed }
    NF && sharing { shared = shared $0 "\n" }' {} +

longest=4096
case $target in
packet) rm "$work"/seeds/* ;;
replay) rm "$work"/seeds/* && cp "$tests"/cli/*.replay "$work/seeds" ;;
save)
    rm "$work"/seeds/* && cp "$tests"/sim/saved/*.{save,json} "$work/seeds"
    # A body alone is given a good checksum.
    sed 's/^.*"body":{"engine"/{"engine"/; s/}$//' "$tests/sim/saved/version-1.save" >"$work/seeds/body"
    longest=16384
    ;;
esac

exec "$build/bin/fuzz_$target" -max_total_time=60 -max_len=$longest -timeout=10 -artifact_prefix="$work/$target-" \
    "$@" "$work/$target" "$work/seeds"
