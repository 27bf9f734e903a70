<?xml version="1.0" encoding="UTF-8"?>
<!-- The adapter that does nothing. -->
<connector xmlns="https://jakarta.ee/xml/ns/jakartaee" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
           xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/connector_2_1.xsd"
           version="2.1" metadata-complete="true">
  <resourceadapter>
    <resourceadapter-class>io.ferrymq.benchmark.container.idle.IdleAdapter</resourceadapter-class>
    <outbound-resourceadapter>
      <connection-definition>
        <managedconnectionfactory-class>io.ferrymq.benchmark.container.idle.IdleFactory</managedconnectionfactory-class>
        <connectionfactory-interface>jakarta.jms.ConnectionFactory</connectionfactory-interface>
        <connectionfactory-impl-class>jakarta.jms.ConnectionFactory</connectionfactory-impl-class>
        <connection-interface>jakarta.jms.Connection</connection-interface>
        <connection-impl-class>jakarta.jms.Connection</connection-impl-class>
      </connection-definition>
      <transaction-support>XATransaction</transaction-support>
      <reauthentication-support>false</reauthentication-support>
    </outbound-resourceadapter>
    <inbound-resourceadapter>
      <messageadapter>
        <messagelistener>
          <messagelistener-type>jakarta.jms.MessageListener</messagelistener-type>
          <activationspec>
            <activationspec-class>io.ferrymq.benchmark.container.idle.IdleActivation</activationspec-class>
          </activationspec>
        </messagelistener>
      </messageadapter>
    </inbound-resourceadapter>
    <adminobject>
      <adminobject-interface>jakarta.jms.Queue</adminobject-interface>
      <adminobject-class>io.ferrymq.benchmark.container.idle.IdleQueue</adminobject-class>
      <config-property>
        <config-property-name>name</config-property-name>
        <config-property-type>java.lang.String</config-property-type>
      </config-property>
    </adminobject>
  </resourceadapter>
</connector>
