#!/bin/bash
# Installs the libraries in a scratch repository, and checks their jars and dependencies. Then an
# outside project is built against them and run, with the README's Java examples.
set -euo pipefail
root=$PWD
libraries=wasm-pages,wasm-pages-testkit,parquet-ext,tables,importers
libraries+=,connectors/arrow,connectors/duckdb,connectors/adbc,connectors/iceberg,connectors/federation
libraries+=,connectors/spark,connectors/spark-3.5
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "Packaging: $*" >&2
  exit 1
}

from_pom() {
  sed -n "s|.*<$1>\(.*\)</$1>.*|\1|p" "$root/pom.xml" | head -n 1
}

# The scratch repository links to the usual one for everything but Inlay.
repository=$work/repository
mkdir -p "$repository/dev"
shopt -s extglob nullglob
for group in ~/.m2/repository/!(dev) ~/.m2/repository/dev/!(inlay); do
  ln -s "$group" "$repository/${group#"$HOME"/.m2/repository/}"
done
maven=(mvn -q -B -Dmaven.repo.local="$repository")
version=$(from_pom version)

"${maven[@]}" -T 2 -Prelease -Dmaven.test.skip -pl "$libraries" -am install

for folder in "$repository"/dev/inlay/!(inlay-parent); do
  stem=$folder/$version/${folder##*/}-$version
  [[ $(jar tf "$stem-sources.jar") == *.java* ]] || fail "${stem##*/} has no sources"
  [[ $(jar tf "$stem-javadoc.jar") == *index.html* ]] || fail "${stem##*/} has no Javadoc"
  (cd "$work" && jar xf "$stem.jar" META-INF/MANIFEST.MF)
  grep -o '^Automatic-Module-Name: dev\.inlay\..*' "$work/META-INF/MANIFEST.MF" ||
    fail "${stem##*/} has no module name"
done >"$work/names"
[ -z "$(sort "$work/names" | uniq -d)" ] || fail "two jars share a module name"

# A user's own Chicory or ASM must never meet ours.
jar tf "$repository/dev/inlay/wasm-pages/$version/wasm-pages-$version.jar" >"$work/entries"
for entry in dev/inlay/shaded/chicory/runtime/Instance.class licenses/shaded-libraries.txt .compiled; do
  grep -qF $entry "$work/entries" || fail "wasm-pages lacks $entry"
done
if grep -E '^(com/dylibso|org/objectweb)/' "$work/entries"; then
  fail "wasm-pages holds the unshaded classes above"
fi

# Each Java block of the README becomes a class: its imports, then its statements as main. What a
# "// prints TEXT" comment promises goes to a file of expected lines.
cp -r parquet-ext/src/it/outside "$work/outside"
cd "$work/outside"
awk '
  /^```java/ { name = "Readme" ++count; file = "src/main/java/" name ".java"; body = ""; next }
  file && /^```/ {
    print "public class " name " { public static void main(String[] arguments) throws Exception {" > file
    print body "}}" > file
    print name > "examples"
    file = ""
  }
  file && /^import / { print > file; next }
  file { body = body $0 "\n"; if (sub(/.*\/\/ prints /, "")) print > "expected" }
' "$root/README.md"
[[ -s examples && -s expected ]] || fail "the README has no Java example that prints"

"${maven[@]}" compile dependency:build-classpath dependency:tree \
  -Dmdep.outputFile=classpath -DoutputFile=tree -Dinlay.version="$version" \
  -Dhadoop.version="$(from_pom hadoop.version)" -Dparquet.version="$(from_pom parquet.version)"

# Hadoop and Avro are the user's to bring. Nothing may join this list unnoticed.
lean='dev\.inlay|org\.apache\.parquet:parquet-(hadoop|column|common|encoding|format-structures|jackson)'
lean+='|com\.github\.luben|org\.tukaani|org\.brotli|org\.jspecify|org\.slf4j:slf4j-api'
lean+='|org\.xerial\.snappy|io\.airlift:aircompressor|commons-pool|org\.locationtech\.jts|javax\.annotation'
if awk '/^[+\\]- / { inside = /parquet-ext/ } inside' tree | grep -vE " ($lean):"; then
  fail "parquet-ext brings the unexpected dependencies above"
fi

java -cp "target/classes:$(<classpath)" org.example.AvroRoundTrip 2>errors || fail "$(<errors)"
without_avro=$(tr : '\n' <classpath | grep -v '[/-]avro-[^/]*$' | paste -sd:)
for example in $(<examples); do
  java -cp "target/classes:$without_avro" "$example" 2>errors || fail "$example: $(<errors)"
done >printed
diff expected printed || fail "the README's examples print something else"
echo "An outside project and $(wc -l <examples) README examples run on the installed libraries"
