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

  <modules>
    <module>api</module>
    <module>protocol</module>
    <module>store</module>
    <module>broker</module>
    <module>client</module>
    <module>connector</module>
    <module>server</module>
    <module>rar</module>
    <module>cli</module>
  </modules>
</project>
