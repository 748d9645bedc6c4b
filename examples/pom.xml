<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- Builds the examples against this checkout, so that nothing has to be installed first. -->
  <groupId>dev.inlay.example</groupId>
  <artifactId>examples</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <modules>
    <module>../wasm-pages</module>
    <module>../wasm-pages-testkit</module>
    <module>uuid-encoding</module>
  </modules>

  <profiles>
    <profile>
      <id>npy</id>
      <modules>
        <module>../parquet-ext</module>
        <module>../importers</module>
        <module>npy-importer</module>
      </modules>
    </profile>
  </profiles>
</project>
