<?xml version="1.0" encoding="UTF-8"?>
<module xmlns="urn:jboss:module:1.9" name="benchmark">
  <resources>
    <resource-root path="benchmark.jar"/>
  </resources>
  <dependencies>
    <module name="java.se"/>
    <module name="javaee.api"/>
    <!-- For the proxies that WildFly defines beside the beans. -->
    <module name="org.jboss.as.ee"/>
    <module name="org.jboss.invocation"/>
    <module name="org.jboss.weld.api"/>
    <module name="org.jboss.weld.core"/>
    <module name="org.jboss.weld.spi"/>
  </dependencies>
</module>
