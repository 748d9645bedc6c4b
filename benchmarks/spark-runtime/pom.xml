<?xml version="1.0" encoding="UTF-8"?>
<!-- Not a module: it resolves Spark's jars alone, so that Spark runs on its own parquet-java. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.inlay</groupId>
    <artifactId>inlay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>spark-runtime</artifactId>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
    </dependency>
  </dependencies>

  <!-- One for each suite. -->
  <profiles>
    <profile>
      <id>spark</id>
    </profile>
    <profile>
      <id>iceberg</id>
      <properties>
        <spark.version>4.1.4</spark.version>
      </properties>
      <dependencies>
        <dependency>
          <groupId>org.apache.iceberg</groupId>
          <artifactId>iceberg-spark-runtime-4.1_2.13</artifactId>
          <version>${iceberg.version}</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
