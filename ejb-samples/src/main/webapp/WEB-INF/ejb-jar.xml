<?xml version="1.0" encoding="UTF-8"?>
<ejb-jar xmlns="https://jakarta.ee/xml/ns/jakartaee" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/ejb-jar_4_0.xsd"
         version="4.0">
  <enterprise-beans>
    <message-driven>
      <ejb-name>FollowUp</ejb-name>
      <ejb-class>io.ferrymq.samples.orders.FollowUp</ejb-class>
      <messaging-type>jakarta.jms.MessageListener</messaging-type>
      <transaction-type>Bean</transaction-type>
      <activation-config>
        <activation-config-property>
          <activation-config-property-name>destinationLookup</activation-config-property-name>
          <activation-config-property-value>java:app/jms/confirmations</activation-config-property-value>
        </activation-config-property>
        <!-- Short, because the usual cause of a retry is a row that is about to be committed. -->
        <activation-config-property>
          <activation-config-property-name>redeliveryDelay</activation-config-property-name>
          <activation-config-property-value>100</activation-config-property-value>
        </activation-config-property>
      </activation-config>
    </message-driven>
  </enterprise-beans>
</ejb-jar>
