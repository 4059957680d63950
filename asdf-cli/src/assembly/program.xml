<?xml version="1.0" encoding="UTF-8"?>
<!-- What both archives hold. -->
<component xmlns="http://maven.apache.org/ASSEMBLY-COMPONENT/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/ASSEMBLY-COMPONENT/2.2.0 https://maven.apache.org/xsd/assembly-component-2.2.0.xsd">
  <!-- Every mode is given, so that the builder's umask does not show. -->
  <fileSets>
    <fileSet>
      <directory>src/dist</directory>
      <outputDirectory/>
      <excludes>
        <exclude>bin/asdf-cli</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/share</directory>
      <outputDirectory>share</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/../testdata</directory>
      <outputDirectory>share/asdf-cli</outputDirectory>
      <includes>
        <include>exposure.asdf</include>
        <include>field.asdf</include>
        <include>halos.asdf</include>
        <include>image.asdf</include>
        <include>sim/**</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>src/dist/bin/asdf-cli</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/asdf-cli.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/asdf-s3.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.basedir}/../LICENSE</source>
      <fileMode>0644</fileMode>
    </file>
  </files>
</component>
