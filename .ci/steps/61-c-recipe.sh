#!/usr/bin/env bash
# Follows docs/c-libraries.md with the install archive alone, then leaves out each step that matters.
set -euo pipefail

.ci/install clang-19 lld-19 wasi-libc libclang-rt-19-dev-wasm32

archive=$(echo "$PWD"/cli/target/inlay-*.tar.gz)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
fail() {
  echo "C recipe: $*" >&2
  exit 1
}

export INLAY=$work/inlay PATH=$work/inlay/bin:$PATH
mkdir "$INLAY"
tar -xzf "$archive" --strip-components=1 -C "$INLAY"
cd "$work"
jar tf "$INLAY"/lib/wasm-pages-*.jar >entries
grep -qx dev/inlay/include/inlay.h entries || fail "the jar has no inlay.h"

block() {
  awk -v fence="\`\`\`$1" '/^```/ { ours = $0 == fence; next } ours' "$INLAY/docs/c-libraries.md"
}
block c >decoder.c
block java >Differences.java
block sh >commands.sh

# Readers call inlay_shareable first, so this traps unless the constructor has run.
cat >constructor.c <<'END'
#include <inlay.h>
static volatile int ready;
__attribute__((constructor)) static void construct(void) { ready = 1; }
uint32_t INLAY_EXPORT(inlay_shareable)(void) {
  if (!ready) __builtin_trap();
  return 0;
}
END

cat >Input.java <<'END'
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageTypeParser;

class Input {
  public static void main(String[] arguments) throws Exception {
    var schema = MessageTypeParser.parseMessageType("message m { required int32 id; }");
    var file = new LocalOutputFile(java.nio.file.Path.of("in.parquet"));
    try (var writer = ExampleParquetWriter.builder(file).withType(schema).build()) {
      for (int row = 0; row < 100_000; row++) {
        writer.write(new SimpleGroup(schema).append("id", row * row));
      }
    }
  }
}
END
java -cp "$INLAY/lib/*" Input.java

bash -e commands.sh >/dev/null 2>err || fail "the commands failed: $(<err)"
[ ! -s err ] || fail "the commands were noisy: $(<err)"
inlay verify out.parquet --against in.parquet >/dev/null
inlay decoder extract out.parquet decoders >/dev/null
cmp decoders/differences-*.wasm plugin/decoder.wasm || fail "the file does not use the decoder"

rm inlay_sbrk.o
clang-19 --target=wasm32-wasi -mexec-model=reactor ./*.o -o careless.wasm
! inlay decoder check careless.wasm 2>err || fail "a module with wasi-libc's sbrk passed"
grep -q '(sbrk).*inlay_sbrk.c' err || fail "sbrk was not named: $(<err)"
grep -q _initialize err || fail "_initialize was not named: $(<err)"

echo "C recipe: a decoder of $(stat -c %s plugin/decoder.wasm) bytes with malloc and a constructor"
