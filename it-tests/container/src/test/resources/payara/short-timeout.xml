<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE glassfish-ejb-jar PUBLIC "-//GlassFish.org//DTD GlassFish Application Server 3.1 EJB 3.1//EN"
    "http://glassfish.org/dtds/glassfish-ejb-jar_3_1-1.dtd">
<!-- The standard has no way to set the timeout of a container's transaction. -->
<glassfish-ejb-jar>
  <enterprise-beans>
    <ejb>
      <ejb-name>HurriedClerk</ejb-name>
      <cmt-timeout-in-seconds>2</cmt-timeout-in-seconds>
    </ejb>
  </enterprise-beans>
</glassfish-ejb-jar>
