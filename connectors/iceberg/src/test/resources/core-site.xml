<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- Without Hadoop's native library, each new file would start a process to set its mode. -->
  <property>
    <name>fs.file.impl</name>
    <value>dev.inlay.iceberg.QuickLocalFileSystem</value>
  </property>
</configuration>
