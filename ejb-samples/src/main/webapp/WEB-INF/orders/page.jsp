<%@ page contentType="text/html; charset=UTF-8" session="false" trimDirectiveWhitespaces="true" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<%@ taglib prefix="ui" tagdir="/WEB-INF/tags" %>
<ui:layout title="Orders"
           shows="An order is received, stored and confirmed in one transaction. Order a sea serpent to see one fail."
           read="OrderDesk OrderProcessor FollowUp OrderAuditor" inPackage="orders">
  <form method="post" action="orders">
    <ui:problems list="${problems}"/>
    <label>Customer
      <input name="customer" value="<c:out value='${form.customer()}'/>" required maxlength="60" autofocus>
    </label>
    <label>Product
      <select name="product">
        <c:forEach var="product" items="${products}">
          <option value="${product}" ${product.name() == form.product() ? 'selected' : ''}>
            <c:out value="${product.label()}${product.inStock() ? '' : ' (always fails)'}"/>
          </option>
        </c:forEach>
      </select>
    </label>
    <label>Quantity
      <input name="quantity" value="<c:out value='${form.quantity()}'/>" type="number" required min="1" max="99">
    </label>
    <button>Place order</button>
  </form>

  <section>
    <h2>Confirmed orders</h2>
    <p>Each row was committed together with its confirmation. A second bean received that, and followed up.</p>
    <jsp:include page="confirmed.jsp"/>
  </section>

  <section>
    <h2>Audit</h2>
    <p>The auditor takes the orders that were confirmed within half a second as one batch, in one transaction.</p>
    <table class="wide">
      <thead>
        <tr><th>Batch<th>Orders<th>Items<th>Audited (UTC)</tr>
      </thead>
      <tbody id="audited-batches" data-live>
        <c:forEach var="row" items="${orderBoard.auditedBatches()}">
          <tr>
            <td><ui:id value="${row.id}"/></td>
            <td>${row.orderCount}</td>
            <td>${row.itemCount}</td>
            <td class="good"><ui:time value="${row.auditedAt}"/></td>
          </tr>
        </c:forEach>
      </tbody>
    </table>
  </section>

  <section>
    <h2>Failed attempts</h2>
    <p>Each rollback took back the row and the confirmation. Ferry tries again after 1, 2 and 4 seconds.</p>
    <table class="wide">
      <thead>
        <tr><th>Order<th>Customer<th>Attempt<th>Rolled back (UTC)</tr>
      </thead>
      <tbody id="failed-attempts" data-live>
        <c:forEach var="row" items="${orderBoard.failedAttempts()}">
          <tr>
            <td><ui:id value="${row.orderId}"/></td>
            <td><c:out value="${row.customer}"/></td>
            <td>${row.attempt}</td>
            <td class="bad"><ui:time value="${row.failedAt}"/></td>
          </tr>
        </c:forEach>
      </tbody>
    </table>
  </section>

  <section>
    <h2>Dead letters</h2>
    <p>After its last attempt an order is kept on <code>DLQ.orders</code>, which this page browses.</p>
    <table class="wide">
      <thead>
        <tr><th>Order<th>Customer<th>Queue<th>Attempts<th>Last failure</tr>
      </thead>
      <tbody id="dead-letters" data-live>
        <c:forEach var="row" items="${orderBoard.deadLetters()}">
          <tr>
            <td><ui:id value="${row.orderId()}"/></td>
            <td><c:out value="${row.customer()}"/></td>
            <td><code><c:out value="${row.origin()}"/></code></td>
            <td><c:out value="${row.attempts()}"/></td>
            <td class="bad"><c:out value="${row.failure()}"/></td>
          </tr>
        </c:forEach>
      </tbody>
    </table>
  </section>
</ui:layout>
