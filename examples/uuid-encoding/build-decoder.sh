#!/bin/sh
# Compiles the decoder to the file named by $1. RUSTC names the compiler.
set -eu
mkdir -p "$(dirname "$1")"
# target-cpu=mvp keeps to the WebAssembly features that every reader accepts. The module is stored
# in each file, so it is stripped; each chunk gets an instance, so the stack is small.
exec "${RUSTC:-rustc}" --edition 2021 --crate-type cdylib --crate-name uuid \
  --target wasm32-unknown-unknown -D warnings \
  -C target-cpu=mvp -C opt-level=3 -C lto -C codegen-units=1 -C panic=abort -C strip=symbols \
  -C link-arg=-zstack-size=32768 \
  -o "$1" "$(dirname "$0")/src/main/rust/lib.rs"
