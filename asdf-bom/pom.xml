<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of other projects' libraries would bind whoever imports it. -->
  <groupId>io.github.asdf4j</groupId>
  <artifactId>asdf-bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <name>asdf-bom</name>
  <description>Gives all the libraries of asdf4j one version.</description>
  <url>https://github.com/asdf4j/asdf4j</url>
  <licenses>
    <license>
      <name>BSD-3-Clause</name>
      <url>https://opensource.org/license/bsd-3-clause</url>
    </license>
  </licenses>
  <developers>
    <developer>
      <name>The asdf4j contributors</name>
      <url>https://github.com/asdf4j</url>
    </developer>
  </developers>
  <scm>
    <connection>scm:git:https://github.com/asdf4j/asdf4j.git</connection>
    <developerConnection>scm:git:ssh://git@github.com/asdf4j/asdf4j.git</developerConnection>
    <url>https://github.com/asdf4j/asdf4j</url>
  </scm>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.github.asdf4j</groupId>
        <artifactId>asdf-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.asdf4j</groupId>
        <artifactId>asdf-compression</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.asdf4j</groupId>
        <artifactId>asdf-schema</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.asdf4j</groupId>
        <artifactId>asdf-astro</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.asdf4j</groupId>
        <artifactId>asdf-convert</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.asdf4j</groupId>
        <artifactId>asdf-s3</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.asdf4j</groupId>
        <artifactId>asdf-arrow</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.asdf4j</groupId>
        <artifactId>asdf-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <!-- "mvn spotless:apply" looks for the plug-in in every module. -->
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.12.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
