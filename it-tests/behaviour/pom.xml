<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ferrymq</groupId>
    <artifactId>ferry-it-tests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ferry-behaviour-tests</artifactId>
  <name>Ferry behaviour tests</name>
  <description>Ferry as a Java SE program sees it, through the standard API.</description>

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
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-faults</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
        </configuration>
        <executions>
          <execution>
            <id>over-tcp</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>
                <include>io/ferrymq/behaviour/*Test.java</include>
                <include>io/ferrymq/behaviour/model/*Test.java</include>
              </includes>
              <reportNameSuffix>tcp</reportNameSuffix>
              <systemPropertyVariables>
                <link>tcp</link>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
