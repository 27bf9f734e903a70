<!-- What the suite's applications need beside Ferry. The variables are system properties. -->
<featureManager>
  <feature>servlet-6.0</feature>
  <feature>enterpriseBeansLite-4.0</feature>
  <feature>cdi-4.0</feature>
  <feature>jdbc-4.2</feature>
  <feature>jndi-1.0</feature>
</featureManager>
<config monitorInterval="50ms"/>
<applicationMonitor updateTrigger="disabled" dropinsEnabled="false"/>
<webContainer deferServletLoad="false"/>
<httpEndpoint id="defaultHttpEndpoint" host="127.0.0.1" httpPort="${suite.port}" httpsPort="-1"/>
<library id="global"><fileset dir="${suite.libraries}"/></library>
<authData id="container" user="CONTAINER" password="secret-of-CONTAINER"/>
<dataSource id="database" jndiName="jdbc/xa" type="javax.sql.XADataSource">
  <jdbcDriver><library><file name="${suite.driver}"/></library></jdbcDriver>
  <properties.postgresql URL="${suite.database}" user="${suite.databaseUser}"/>
</dataSource>
