<?xml version="1.0" encoding="UTF-8"?>
<!-- TomEE keeps its resources under a prefix. -->
<ejb-jar xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0">
  <enterprise-beans>
    <session>
      <ejb-name>Signer</ejb-name>
      <resource-ref>
        <res-ref-name>byApplication</res-ref-name>
        <lookup-name>openejb:Resource/jms/xa</lookup-name>
      </resource-ref>
    </session>
  </enterprise-beans>
</ejb-jar>
