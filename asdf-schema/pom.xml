<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.asdf4j</groupId>
    <artifactId>asdf4j</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>asdf-schema</artifactId>
  <name>asdf-schema</name>
  <description>Validation of ASDF trees against schemas and manifests.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.asdf4j</groupId>
      <artifactId>asdf-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../schemas/core</directory>
        <targetPath>io/github/asdf4j/schema/core</targetPath>
      </resource>
      <resource>
        <directory>../schemas/other</directory>
        <targetPath>io/github/asdf4j/schema/other</targetPath>
      </resource>
    </resources>
  </build>
</project>
