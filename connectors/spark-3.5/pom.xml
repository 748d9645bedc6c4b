<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.inlay</groupId>
    <artifactId>inlay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>inlay-spark-3.5_2.12</artifactId>
  <name>Inlay for Spark 3.5</name>

  <properties>
    <module.name>dev.inlay.spark</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.inlay</groupId>
      <artifactId>parquet-ext</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
