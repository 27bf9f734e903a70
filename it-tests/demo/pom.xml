<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ferrymq</groupId>
    <artifactId>ferry-it-tests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ferry-demo</artifactId>
  <name>Ferry demo</name>
  <description>Runs the samples on embedded Payara.</description>

  <properties>
    <demo.port>8080</demo.port>
    <demo.brokerPort>7262</demo.brokerPort>
    <demo.data>${maven.multiModuleProjectDirectory}/demo-data</demo.data>
    <demo.ear>${project.basedir}/../../ear/target/ferry-samples.ear</demo.ear>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-harness</artifactId>
    </dependency>
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-samples</artifactId>
      <version>${project.version}</version>
      <type>ear</type>
      <scope>test</scope>
    </dependency>
    <!-- Has ferry.jar built for the console programs, but keeps it off the class path, which the server shares. -->
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-cli</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Makes the SOAP service's client as a partner would, from nothing but the WSDL. -->
      <plugin>
        <groupId>com.sun.xml.ws</groupId>
        <artifactId>jaxws-maven-plugin</artifactId>
        <version>4.0.3</version>
        <executions>
          <execution>
            <goals>
              <goal>wsimport-test</goal>
            </goals>
            <configuration>
              <wsdlDirectory>${project.basedir}/../../ejb-samples/src/main/webapp/WEB-INF/wsdl</wsdlDirectory>
              <packageName>io.ferrymq.demo.generated</packageName>
              <quiet>true</quiet>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <demo.ear>${demo.ear}</demo.ear>
            <payara.jvm.options>${payara.jvm.options}</payara.jvm.options>
          </systemPropertyVariables>
          <properties>
            <configurationParameters>
              junit.jupiter.execution.parallel.enabled = true
              junit.jupiter.execution.parallel.config.strategy = fixed
              junit.jupiter.execution.parallel.config.fixed.parallelism = 3
            </configurationParameters>
          </properties>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <!-- The browser tests start the demo as these do. -->
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The demo runs as soon as it is packaged, so the modules listed after this one are never built. -->
    <profile>
      <id>demo</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>demo</id>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <commandlineArgs>
                    ${payara.jvm.options} -classpath %classpath
                    io.ferrymq.demo.Demo "${demo.ear}" "${demo.port}" "${demo.brokerPort}" "${demo.data}"
                  </commandlineArgs>
                  <workingDirectory>${maven.multiModuleProjectDirectory}</workingDirectory>
                  <inheritIo>true</inheritIo>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
