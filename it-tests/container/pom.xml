<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ferrymq</groupId>
    <artifactId>ferry-it-tests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ferry-container-tests</artifactId>
  <name>Ferry container tests</name>
  <description>Deploys ferry.rar to an application server with Arquillian, and uses it from standard beans.</description>

  <properties>
    <arquillian.version>1.10.2.Final</arquillian.version>
    <arquillian.jakarta.version>10.0.0.Final</arquillian.jakarta.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.jboss.arquillian</groupId>
        <artifactId>arquillian-bom</artifactId>
        <version>${arquillian.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <!-- Only to be built first. Its classes must reach the server through the archive alone. -->
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-rar</artifactId>
      <type>rar</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-harness</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-faults</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jboss.arquillian.junit5</groupId>
      <artifactId>arquillian-junit5-container</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jboss.arquillian.protocol</groupId>
      <artifactId>arquillian-protocol-servlet-jakarta</artifactId>
      <version>${arquillian.jakarta.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jboss.arquillian.testenricher</groupId>
      <artifactId>arquillian-testenricher-cdi-jakarta</artifactId>
      <version>${arquillian.jakarta.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jboss.arquillian.testenricher</groupId>
      <artifactId>arquillian-testenricher-initialcontext</artifactId>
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
          <argLine>${payara.jvm.options} -XX:TieredStopAtLevel=1</argLine>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <systemPropertyVariables>
            <suite.rar>${project.basedir}/../../ra/rar/target/ferry.rar</suite.rar>
            <suite.folder>${project.build.directory}/runs</suite.folder>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <id>embedded-broker</id>
            <goals>
              <goal>integration-test</goal>
            </goals>
            <configuration>
              <excludedGroups>remote-broker</excludedGroups>
              <reportsDirectory>${project.build.directory}/failsafe-reports/embedded</reportsDirectory>
              <systemPropertyVariables>
                <suite.broker>embedded-broker</suite.broker>
              </systemPropertyVariables>
            </configuration>
          </execution>
          <execution>
            <id>remote-broker</id>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
            <configuration>
              <excludedGroups>embedded-broker</excludedGroups>
              <reportsDirectory>${project.build.directory}/failsafe-reports/remote</reportsDirectory>
              <systemPropertyVariables>
                <suite.broker>remote-broker</suite.broker>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
