<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ferrymq</groupId>
    <artifactId>ferry-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ferry-samples</artifactId>
  <packaging>ear</packaging>
  <name>Ferry samples EAR</name>
  <description>The samples with the adapter inside, so that one file deploys.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-rar</artifactId>
      <version>${project.version}</version>
      <type>rar</type>
      <exclusions>
        <!-- The rar holds its own jars. -->
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-ejb-samples</artifactId>
      <version>${project.version}</version>
      <type>war</type>
    </dependency>
    <dependency>
      <groupId>io.ferrymq</groupId>
      <artifactId>ferry-app-client</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>ferry-samples</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-ear-plugin</artifactId>
        <configuration>
          <version>10</version>
          <applicationName>ferry-samples</applicationName>
          <modules>
            <rarModule>
              <groupId>io.ferrymq</groupId>
              <artifactId>ferry-rar</artifactId>
              <bundleFileName>ferry.rar</bundleFileName>
            </rarModule>
            <webModule>
              <groupId>io.ferrymq</groupId>
              <artifactId>ferry-ejb-samples</artifactId>
              <bundleFileName>samples.war</bundleFileName>
              <contextRoot>/ferry-samples</contextRoot>
            </webModule>
            <jarModule>
              <groupId>io.ferrymq</groupId>
              <artifactId>ferry-app-client</artifactId>
              <bundleFileName>order-client.jar</bundleFileName>
              <includeInApplicationXml>true</includeInApplicationXml>
            </jarModule>
          </modules>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
