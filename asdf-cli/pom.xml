<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.asdf4j</groupId>
    <artifactId>asdf4j</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>asdf-cli</artifactId>
  <name>asdf-cli</name>
  <description>The asdf-cli command line.</description>

  <properties>
    <!-- There is no API. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <!-- Half of the build's time goes to these tests. -DforkCount=1 runs one class at a time. -->
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.asdf4j</groupId>
      <artifactId>asdf-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.asdf4j</groupId>
      <artifactId>asdf-compression</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.asdf4j</groupId>
      <artifactId>asdf-schema</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.asdf4j</groupId>
      <artifactId>asdf-convert</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.asdf4j</groupId>
      <artifactId>asdf-s3</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- The logger of the AWS SDK and of ArchUnit complains without a provider. -->
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <!-- The fuzz targets call parsers that are not exported. -->
              <useModulePath>false</useModulePath>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/asdf-cli.jar</outputFile>
              <artifactSet>
                <excludes>
                  <!-- asdf-convert's jar holds its own copy. -->
                  <exclude>org.apache.parquet:*</exclude>
                  <!-- These go to asdf-s3.jar. -->
                  <exclude>io.github.asdf4j:asdf-s3</exclude>
                  <exclude>software.amazon.*:*</exclude>
                  <exclude>org.reactivestreams:*</exclude>
                  <exclude>org.slf4j:*</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <!-- zstd-jni's classes for newer JDKs start more slowly than its JNI ones. -->
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <!-- Our THIRD-PARTY.txt has them all. -->
                    <exclude>META-INF/*LICENSE*</exclude>
                    <exclude>META-INF/NOTICE*</exclude>
                    <exclude>META-INF/THIRD-PARTY.txt</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/LICENSE</resource>
                  <file>../LICENSE</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/THIRD-PARTY.txt</resource>
                  <file>src/dist/THIRD-PARTY.txt</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>io.github.asdf4j.cli.Main</mainClass>
                  <manifestEntries>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
          <execution>
            <!-- A jar of its own, which is opened only when an s3:// URL is named. -->
            <id>s3</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/asdf-s3.jar</outputFile>
              <artifactSet>
                <includes>
                  <include>io.github.asdf4j:asdf-s3</include>
                  <include>software.amazon.*:*</include>
                  <include>org.reactivestreams:*</include>
                  <include>org.slf4j:*</include>
                </includes>
                <excludes>
                  <exclude>io.github.asdf4j:asdf-cli</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/*LICENSE*</exclude>
                    <exclude>META-INF/*NOTICE*</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/LICENSE</resource>
                  <file>../LICENSE</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/THIRD-PARTY.txt</resource>
                  <file>src/dist/THIRD-PARTY.txt</file>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- The archives that users install. On unless -Dquick is given. -->
      <id>release</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>man-pages-and-completions</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <arguments>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>io.github.asdf4j.cli.ShareFolder</argument>
                    <argument>${project.build.directory}/share</argument>
                    <argument>${project.version}</argument>
                    <argument>${project.build.outputTimestamp}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>runtime</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <exportAntProperties>true</exportAntProperties>
                  <target>
                    <condition property="runtime.platform" value="linux-${os.arch}">
                      <os name="linux"/>
                    </condition>
                    <condition property="runtime.platform" value="macos-${os.arch}">
                      <os family="mac"/>
                    </condition>
                    <condition property="runtime.platform" value="windows-${os.arch}" else="${os.name}-${os.arch}">
                      <os family="windows"/>
                    </condition>
                    <delete dir="${project.build.directory}/runtime"/>
                    <!-- A JDK that lacks its jmods may be unable to link. Then jlink says so, and the build goes on. -->
                    <exec executable="${java.home}/bin/jlink" failifexecutionfails="false" resultproperty="jlink.status">
                      <arg line="-J-XX:TieredStopAtLevel=1 --no-header-files --no-man-pages --add-modules"/>
                      <!-- What the two jars use, and the providers of elliptic curves and of zip files. -->
                      <arg value="java.logging,java.naming,java.sql,java.xml,jdk.unsupported,jdk.crypto.ec,jdk.zipfs"/>
                      <arg value="--output"/>
                      <arg file="${project.build.directory}/runtime"/>
                    </exec>
                    <condition property="runtime.missing" value="false" else="true">
                      <equals arg1="${jlink.status}" arg2="0"/>
                    </condition>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <configuration>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <appendAssemblyId>false</appendAssemblyId>
                  <descriptors>
                    <descriptor>src/assembly/archive.xml</descriptor>
                  </descriptors>
                </configuration>
              </execution>
              <execution>
                <id>with-runtime</id>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <skipAssembly>${runtime.missing}</skipAssembly>
                  <descriptors>
                    <descriptor>src/assembly/with-runtime.xml</descriptor>
                  </descriptors>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <useModulePath>false</useModulePath>
              <argLine>${test.jvm.options} --enable-native-access=ALL-UNNAMED</argLine>
              <systemPropertyVariables>
                <project.root>${maven.multiModuleProjectDirectory}</project.root>
                <project.version>${project.version}</project.version>
                <runtime.platform>${runtime.platform}</runtime.platform>
                <runtime.missing>${runtime.missing}</runtime.missing>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
