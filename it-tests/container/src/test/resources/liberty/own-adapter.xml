<?xml version="1.0" encoding="UTF-8"?>
<!-- Liberty does not understand the standard's #ferry in these two kinds of definition. -->
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <jms-connection-factory>
    <name>java:app/jms/bundledFactory</name>
    <resource-adapter>APPLICATION.ferry</resource-adapter>
  </jms-connection-factory>
  <jms-destination>
    <name>java:app/jms/bundled</name>
    <interface-name>jakarta.jms.Queue</interface-name>
    <resource-adapter>APPLICATION.ferry</resource-adapter>
  </jms-destination>
</web-app>
