<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ferrymq</groupId>
    <artifactId>ferry-it-tests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ferry-fuzz-tests</artifactId>
  <name>Ferry fuzz tests</name>
  <description>Ferry's parsers under Jazzer. A plain build replays their seeds, and -Dfuzz=2m fuzzes each.</description>

  <dependencies>
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-client</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-server</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- A small heap turns a false length that is believed into a finding. -->
          <argLine>-Xmx256m -XX:+UseSerialGC</argLine>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <systemPropertyVariables>
            <java.util.logging.config.file>${project.basedir}/src/test/resources/logging.properties</java.util.logging.config.file>
            <jazzer.hooks>false</jazzer.hooks>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>fuzz</id>
      <activation>
        <property>
          <name>fuzz</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <!-- Jazzer fuzzes one target in a JVM, and leaves its corpus and findings in the working directory. -->
              <reuseForks>false</reuseForks>
              <workingDirectory>${project.build.directory}/fuzz</workingDirectory>
              <environmentVariables>
                <JAZZER_FUZZ>1</JAZZER_FUZZ>
              </environmentVariables>
              <systemPropertyVariables>
                <jazzer.hooks>true</jazzer.hooks>
                <jazzer.max_duration>${fuzz}</jazzer.max_duration>
                <!-- Jazzer applies the time limit to each input, where JUnit would apply it to the whole run. -->
                <junit.jupiter.execution.timeout.mode>disabled</junit.jupiter.execution.timeout.mode>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
