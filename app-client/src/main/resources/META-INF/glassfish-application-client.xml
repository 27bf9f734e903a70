<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE glassfish-application-client PUBLIC
    "-//GlassFish.org//DTD GlassFish Application Server 3.1 Java EE Application Client 6.0//EN"
    "http://glassfish.org/dtds/glassfish-application-client_6_0-2.dtd">
<!-- Otherwise Payara would sign the client's jars and publish them over HTTP, for Java Web Start. -->
<glassfish-application-client>
  <java-web-start-access>
    <eligible>false</eligible>
  </java-web-start-access>
</glassfish-application-client>
