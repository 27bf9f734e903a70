<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ferrymq</groupId>
    <artifactId>ferry-it-tests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ferry-benchmark</artifactId>
  <name>Ferry benchmark</name>
  <description>Times Ferry beside Artemis, ActiveMQ Classic and OpenMQ. Run it with mvn -Pbenchmark.</description>

  <properties>
    <benchmark.suites>all</benchmark.suites>
    <benchmark.rows>all</benchmark.rows>
    <benchmark.variants>all</benchmark.variants>
    <benchmark.warmUpSeconds>25</benchmark.warmUpSeconds>
    <benchmark.measureSeconds>3</benchmark.measureSeconds>
    <benchmark.jvmFlags/>
    <benchmark.brokerJvmFlags/>

    <artemis.version>2.57.0</artemis.version>
    <activemq.version>6.3.3</activemq.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-harness</artifactId>
    </dependency>
    <!-- Off the class path, where it would shadow the rar's classes. The wire suite's client gets it from ferry.jar. -->
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-client</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jboss.shrinkwrap</groupId>
      <artifactId>shrinkwrap-impl-base</artifactId>
      <version>1.2.6</version>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
      <version>2.22.0</version>
    </dependency>

    <dependency>
      <groupId>org.apache.artemis</groupId>
      <artifactId>artemis-jakarta-ra</artifactId>
      <version>${artemis.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.artemis</groupId>
      <artifactId>artemis-jakarta-server</artifactId>
      <version>${artemis.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.activemq</groupId>
      <artifactId>activemq-ra</artifactId>
      <version>6.3.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.activemq</groupId>
      <artifactId>activemq-broker</artifactId>
      <version>${activemq.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.activemq</groupId>
      <artifactId>activemq-kahadb-store</artifactId>
      <version>${activemq.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-jdk14</artifactId>
      <version>2.0.18</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>benchmark</id>
      <dependencies>
        <!-- So that they are built first. -->
        <dependency>
          <groupId>io.ferrymq</groupId>
          <artifactId>ferry-rar</artifactId>
          <type>rar</type>
        </dependency>
        <dependency>
          <groupId>io.ferrymq</groupId>
          <artifactId>ferry-cli</artifactId>
          <scope>provided</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>benchmark</id>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <arguments>
                    <argument>-Dbenchmark.suites=${benchmark.suites}</argument>
                    <argument>-Dbenchmark.rows=${benchmark.rows}</argument>
                    <argument>-Dbenchmark.variants=${benchmark.variants}</argument>
                    <argument>-Dbenchmark.warmUpSeconds=${benchmark.warmUpSeconds}</argument>
                    <argument>-Dbenchmark.measureSeconds=${benchmark.measureSeconds}</argument>
                    <argument>-Dbenchmark.jvmFlags=${benchmark.jvmFlags}</argument>
                    <argument>-Dbenchmark.brokerJvmFlags=${benchmark.brokerJvmFlags}</argument>
                    <argument>-Dbenchmark.directory=${project.build.directory}/runs</argument>
                    <argument>-Dbenchmark.ferryRar=${project.basedir}/../../ra/rar/target/ferry.rar</argument>
                    <argument>-Dbenchmark.ferryJar=${project.basedir}/../../ra/cli/target/ferry.jar</argument>
                    <argument>-Dbenchmark.payaraFlags=${payara.jvm.options}</argument>
                    <argument>-Dfile.encoding=UTF-8</argument>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>io.ferrymq.benchmark.Benchmark</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
