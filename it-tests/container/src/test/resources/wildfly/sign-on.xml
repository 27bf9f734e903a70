<?xml version="1.0" encoding="UTF-8"?>
<!-- WildFly signs on for a whole pool, so the container's user has a pool of its own. -->
<jboss:ejb-jar xmlns:jboss="urn:jboss:jakartaee:1.0" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0">
  <enterprise-beans>
    <session>
      <ejb-name>Signer</ejb-name>
      <resource-ref>
        <res-ref-name>byContainer</res-ref-name>
        <lookup-name>java:/jms/byContainer</lookup-name>
      </resource-ref>
      <resource-ref>
        <res-ref-name>byApplication</res-ref-name>
        <lookup-name>java:/jms/xa</lookup-name>
      </resource-ref>
    </session>
  </enterprise-beans>
</jboss:ejb-jar>
