<!-- What the suite's applications need beside Ferry. The variables are system properties. -->
<Resource id="database" class-name="org.postgresql.xa.PGXADataSource">
  Url = ${suite.database}
  User = ${suite.databaseUser}
</Resource>
<Resource id="jdbc/xa" type="DataSource">
  XaDataSource = database
  UserName = ${suite.databaseUser}
  MaxTotal = 50
</Resource>
