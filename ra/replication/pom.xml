<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ferrymq</groupId>
    <artifactId>ferry-ra</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ferry-replication</artifactId>
  <name>Ferry replication</name>
  <description>The store of a standalone broker, replicated with Apache Ratis.</description>

  <properties>
    <ratis.version>3.3.0</ratis.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-server</artifactId>
    </dependency>
    <!-- Optional, because the jar holds what it needs of them. -->
    <dependency>
      <groupId>org.apache.ratis</groupId>
      <artifactId>ratis-server</artifactId>
      <version>${ratis.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.apache.ratis</groupId>
      <artifactId>ratis-metrics-default</artifactId>
      <version>${ratis.version}</version>
      <scope>runtime</scope>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-jdk14</artifactId>
      <version>2.0.18</version>
      <scope>runtime</scope>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit-junit5</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Otherwise a second build shades the jar that the first one shaded. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <artifactSet>
                <includes>
                  <include>org.apache.ratis:*</include>
                  <include>org.slf4j:*</include>
                </includes>
              </artifactSet>
              <!-- Most of Ratis is for transports that Ferry does not use, and each entry slows the start of ferry.jar. -->
              <minimizeJar>true</minimizeJar>
              <filters>
                <filter>
                  <artifact>org.*:*</artifact>
                  <excludes>
                    <exclude>META-INF/*</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>*.properties</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>org.apache.ratis:ratis-thirdparty-misc</artifact>
                  <excludes>
                    <exclude>META-INF/**</exclude>
                    <exclude>**/*.proto</exclude>
                    <exclude>**/io/grpc/**</exclude>
                    <exclude>**/io/netty/buffer/**</exclude>
                    <exclude>**/io/netty/channel/**</exclude>
                    <exclude>**/io/netty/handler/**</exclude>
                  </excludes>
                </filter>
                <!-- Ratis loads classes of these by name. -->
                <filter>
                  <artifact>org.apache.ratis:ratis-server</artifact>
                  <includes>
                    <include>org/**</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>org.apache.ratis:ratis-metrics-default</artifact>
                  <includes>
                    <include>org/**</include>
                    <include>META-INF/services/**</include>
                  </includes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>org.slf4j</pattern>
                  <shadedPattern>io.ferrymq.shaded.org.slf4j</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
