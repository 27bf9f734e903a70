<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE glassfish-ejb-jar PUBLIC "-//GlassFish.org//DTD GlassFish Application Server 3.1 EJB 3.1//EN"
    "http://glassfish.org/dtds/glassfish-ejb-jar_3_1-1.dtd">
<!--
  Tells Payara which adapter delivers to each bean. An adapter inside an EAR is named APPLICATION#ferry,
  and one that is deployed on its own is named ferry.
-->
<glassfish-ejb-jar>
  <enterprise-beans>
    <ejb>
      <ejb-name>OrderProcessor</ejb-name>
      <mdb-resource-adapter>
        <resource-adapter-mid>ferry-samples#ferry</resource-adapter-mid>
      </mdb-resource-adapter>
    </ejb>
    <ejb>
      <ejb-name>FollowUp</ejb-name>
      <mdb-resource-adapter>
        <resource-adapter-mid>ferry-samples#ferry</resource-adapter-mid>
      </mdb-resource-adapter>
    </ejb>
  </enterprise-beans>
</glassfish-ejb-jar>
