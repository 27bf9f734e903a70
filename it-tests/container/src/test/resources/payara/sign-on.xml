<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE glassfish-ejb-jar PUBLIC "-//GlassFish.org//DTD GlassFish Application Server 3.1 EJB 3.1//EN"
    "http://glassfish.org/dtds/glassfish-ejb-jar_3_1-1.dtd">
<!-- The standard has no way to say as whom a container signs on. -->
<glassfish-ejb-jar>
  <enterprise-beans>
    <ejb>
      <ejb-name>Signer</ejb-name>
      <resource-ref>
        <res-ref-name>byContainer</res-ref-name>
        <jndi-name>jms/xa</jndi-name>
        <default-resource-principal>
          <name>CONTAINER</name>
          <password>secret-of-CONTAINER</password>
        </default-resource-principal>
      </resource-ref>
    </ejb>
  </enterprise-beans>
</glassfish-ejb-jar>
