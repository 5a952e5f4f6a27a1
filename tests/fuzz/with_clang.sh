#!/usr/bin/env bash
# Runs a command of GCC's with Clang in its place, on GCC's standard library, with libFuzzer and the sanitizers.
set -euo pipefail

triple=x86_64-conda-linux-gnu
shift
exec ccache "${RONDO_FUZZ_ENV:?build this with ./dev fuzz}/bin/clang++" --no-default-config --target=$triple \
    --gcc-toolchain="$RONDO_ENV" --sysroot="$RONDO_ENV/$triple/sysroot" -isystem "$RONDO_ENV/include" \
    -L"$RONDO_ENV/lib" -Wl,-rpath,"$RONDO_ENV/lib" "$@" -O1 -gline-tables-only -w \
    -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr,function -fno-sanitize-recover=all
