<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.asdf4j</groupId>
    <artifactId>asdf4j</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>asdf-compression</artifactId>
  <name>asdf-compression</name>
  <description>Blosc and every block label other than zlib.</description>

  <properties>
    <!-- The kernels are tested as users run them, with the optimising compiler. -->
    <test.jvm.options>-XX:+UseSerialGC</test.jvm.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.asdf4j</groupId>
      <artifactId>asdf-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
    </dependency>
    <dependency>
      <groupId>at.yawk.lz4</groupId>
      <artifactId>lz4-java</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tukaani</groupId>
      <artifactId>xz</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
  </dependencies>
</project>
