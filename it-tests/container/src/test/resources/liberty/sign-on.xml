<?xml version="1.0" encoding="UTF-8"?>
<!-- The standard has no way to say as whom a container signs on. -->
<ejb-jar-bnd xmlns="http://websphere.ibm.com/xml/ns/javaee" version="1.2">
  <session name="Signer">
    <resource-ref name="byContainer" binding-name="jms/xa">
      <authentication-alias name="container"/>
    </resource-ref>
  </session>
</ejb-jar-bnd>
