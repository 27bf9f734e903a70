<!-- WildFly fails on a definition that leaves out the three empty elements. -->
<application-client xmlns="https://jakarta.ee/xml/ns/jakartaee" version="10">
  <jms-connection-factory>
    <name>java:app/jms/client</name>
    <resource-adapter>#ferry</resource-adapter>
    <user/><password/><client-id/>
    <property><name>url</name><value>BROKER</value></property>
  </jms-connection-factory>
  <jms-connection-factory>
    <name>java:app/jms/ferry</name>
    <resource-adapter>#ferry</resource-adapter>
    <user/><password/><client-id/>
  </jms-connection-factory>
</application-client>
