<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ferrymq</groupId>
    <artifactId>ferry-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ferry-it-tests</artifactId>
  <packaging>pom</packaging>
  <name>Ferry integration tests</name>

  <modules>
    <module>harness</module>
    <!-- Ahead of the modules that only test, so that mvn -Pdemo does not build them. -->
    <module>demo</module>
    <module>faults</module>
    <module>simulation</module>
    <module>behaviour</module>
    <module>fuzz</module>
    <module>conformance</module>
    <module>container</module>
    <module>architecture</module>
    <module>benchmark</module>
  </modules>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <artemis.version>2.57.0</artemis.version>
    <activemq.version>6.3.3</activemq.version>
    <!-- What any JVM that embeds Payara must be started with. -->
    <payara.jvm.options>
      --add-opens=java.base/java.io=ALL-UNNAMED
      --add-opens=java.base/java.lang=ALL-UNNAMED
      --add-opens=java.base/java.net=ALL-UNNAMED
      --add-opens=java.base/java.nio=ALL-UNNAMED
      --add-opens=java.base/java.util=ALL-UNNAMED
      --add-opens=java.base/jdk.internal.loader=ALL-UNNAMED
      --add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED
      --add-opens=java.base/sun.net.www.protocol.jrt=ALL-UNNAMED
      --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
      --add-opens=java.naming/javax.naming.spi=ALL-UNNAMED
      --add-opens=java.rmi/sun.rmi.transport=ALL-UNNAMED
    </payara.jvm.options>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.ferrymq</groupId>
        <artifactId>ferry-harness</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.ferrymq</groupId>
        <artifactId>ferry-faults</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>fish.payara.extras</groupId>
        <artifactId>payara-embedded-all</artifactId>
        <version>6.2024.8</version>
      </dependency>
      <dependency>
        <groupId>org.jsoup</groupId>
        <artifactId>jsoup</artifactId>
        <version>1.21.2</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <!-- Failsafe adds to the summary that it finds, so one failure would fail every later build. -->
          <execution>
            <id>forget-earlier-results</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>clean</goal>
            </goals>
            <configuration>
              <excludeDefaultDirectories>true</excludeDefaultDirectories>
              <filesets>
                <fileset>
                  <directory>${project.build.directory}/failsafe-reports</directory>
                  <includes>
                    <include>failsafe-summary.xml</include>
                  </includes>
                </fileset>
              </filesets>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>servers</id>
      <modules>
        <module>tomee</module>
        <module>bridges</module>
      </modules>
    </profile>
    <profile>
      <id>browser</id>
      <modules>
        <module>browser</module>
      </modules>
    </profile>
  </profiles>
</project>
