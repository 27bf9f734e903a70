<?xml version="1.0" encoding="UTF-8"?>
<!-- The standard has no way to set the timeout of a container's transaction. -->
<ejb-jar-ext xmlns="http://websphere.ibm.com/xml/ns/javaee" version="1.1">
  <message-driven name="HurriedClerk">
    <global-transaction transaction-time-out="2"/>
  </message-driven>
</ejb-jar-ext>
