<%@ page contentType="text/html; charset=UTF-8" session="false" trimDirectiveWhitespaces="true" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<%@ taglib prefix="ui" tagdir="/WEB-INF/tags" %>
<ui:layout title="Plain Java"
           shows="Two programs outside the server work off these queues. Send four parcels, then run each from the checkout."
           read="Packer CarrierRelay Depot" inPackage="plainjava">
  <form method="post" action="plain-java">
    <ui:problems list="${problems}"/>
    <label>Destination
      <input name="destination" value="<c:out value='${param.destination}'/>" required maxlength="40" autofocus>
    </label>
    <button>Send parcel</button>
  </form>

  <section>
    <h2>Parcels</h2>
    <p>The packer takes three and sends one label, in a local transaction. It rolls back those that fill no crate.</p>
    <pre>java -cp ra/cli/target/ferry.jar:ejb-samples/target/classes:ejb-samples/console \
    io.ferrymq.samples.plainjava.Packer</pre>
    <table>
      <thead>
        <tr><th>Place<th>ObjectMessage<th>State</tr>
      </thead>
      <tbody id="parcels" data-live>
        <c:forEach var="row" items="${depot.browse('parcels')}" varStatus="place">
          <tr>
            <td>${place.count}</td>
            <td><c:out value="${row.content()}"/></td>
            <td>${row.redelivered() ? 'Rolled back' : 'New'}</td>
          </tr>
        </c:forEach>
      </tbody>
    </table>
  </section>

  <section>
    <h2>Labels</h2>
    <p>The relay acknowledges a label once the carrier has it. When the carrier fails, it recovers and tries again.</p>
    <pre>java -cp ra/cli/target/ferry.jar:ejb-samples/target/classes:ejb-samples/console \
    io.ferrymq.samples.plainjava.CarrierRelay</pre>
    <table>
      <thead>
        <tr><th>Place<th>BytesMessage<th>State</tr>
      </thead>
      <tbody id="labels" data-live>
        <c:forEach var="row" items="${depot.browse('labels')}" varStatus="place">
          <tr>
            <td>${place.count}</td>
            <td><c:out value="${row.content()}"/></td>
            <td>${row.redelivered() ? 'Tried before' : 'New'}</td>
          </tr>
        </c:forEach>
      </tbody>
    </table>
  </section>
</ui:layout>
