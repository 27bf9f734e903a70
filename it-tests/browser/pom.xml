<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ferrymq</groupId>
    <artifactId>ferry-it-tests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ferry-browser-tests</artifactId>
  <name>Ferry browser tests</name>
  <description>Drives the demo's pages and the web console in the Chromium that is on the PATH, and runs clients in other languages.</description>

  <properties>
    <stompjs.version>7.0.0</stompjs.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-demo</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-demo</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-client</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-faults</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.playwright</groupId>
      <artifactId>playwright</artifactId>
      <version>1.64.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>stomp__stompjs</artifactId>
      <version>${stompjs.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <demo.ear>${project.basedir}/../../ear/target/ferry-samples.ear</demo.ear>
            <payara.jvm.options>${payara.jvm.options}</payara.jvm.options>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <id>console</id>
            <goals>
              <goal>integration-test</goal>
            </goals>
            <configuration>
              <includes>
                <include>Console*IT</include>
              </includes>
            </configuration>
          </execution>
          <execution>
            <id>outside-clients</id>
            <goals>
              <goal>integration-test</goal>
            </goals>
            <configuration>
              <includes>
                <include>OutsideClientsIT</include>
              </includes>
              <argLine>${payara.jvm.options}</argLine>
              <redirectTestOutputToFile>true</redirectTestOutputToFile>
              <!-- The server runs in this JVM, and must get Ferry from the rar. -->
              <classpathDependencyExcludes>io.ferrymq:ferry-client,io.ferrymq:ferry-protocol</classpathDependencyExcludes>
              <systemPropertyVariables>
                <ferry.rar>${project.basedir}/../../ra/rar/target/ferry.rar</ferry.rar>
                <stompjs>/META-INF/resources/webjars/stomp__stompjs/${stompjs.version}/bundles/stomp.umd.js</stompjs>
              </systemPropertyVariables>
            </configuration>
          </execution>
          <execution>
            <id>demo</id>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
            <configuration>
              <excludes>
                <exclude>Console*IT</exclude>
                <exclude>OutsideClientsIT</exclude>
              </excludes>
              <!-- The demo's server shares this class path, and must get Ferry from the EAR. -->
              <classpathDependencyExcludes>io.ferrymq:ferry-client,io.ferrymq:ferry-protocol</classpathDependencyExcludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
