<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ferrymq</groupId>
    <artifactId>ferry-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ferry-ra</artifactId>
  <packaging>pom</packaging>
  <name>Ferry product</name>
  <description>The modules that are published.</description>

  <modules>
    <module>api</module>
    <module>protocol</module>
    <module>store</module>
    <module>broker</module>
    <module>client</module>
    <module>connector</module>
    <module>server</module>
    <module>xa</module>
    <module>replication</module>
    <module>rar</module>
    <module>cli</module>
  </modules>

  <properties>
    <!-- The sources that applications may use. A module that names none gets no Javadoc. -->
    <public.api>none</public.api>
  </properties>

  <build>
    <!-- Sources and Javadoc are made in the install phase, so that mvn verify does not wait for them. -->
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
        <executions>
          <execution>
            <id>sources</id>
            <phase>install</phase>
            <goals>
              <goal>jar-no-fork</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <sourceFileIncludes>${public.api}</sourceFileIncludes>
          <doclint>all,-missing</doclint>
          <failOnWarnings>true</failOnWarnings>
          <detectOfflineLinks>false</detectOfflineLinks>
          <quiet>true</quiet>
        </configuration>
        <executions>
          <execution>
            <id>javadoc</id>
            <phase>install</phase>
            <goals>
              <goal>jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <executions>
          <!-- The default execution would come first in its phase. -->
          <execution>
            <id>default-install</id>
            <phase>none</phase>
          </execution>
          <execution>
            <id>with-sources-and-javadoc</id>
            <goals>
              <goal>install</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
