<%@ page contentType="text/html; charset=UTF-8" session="false" trimDirectiveWhitespaces="true" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<%@ taglib prefix="ui" tagdir="/WEB-INF/tags" %>
<ui:layout title="Partners"
           shows="Other organisations order by form or by SOAP. All lines of a purchase order are queued, or none is."
           read="PurchaseOrderServlet PurchaseOrderService SchemaCheck" inPackage="partners">
  <form id="purchase-order" method="post" action="partners">
    <ui:problems list="${problems}"/>
    <label>Customer
      <input name="customer" value="<c:out value='${param.customer}'/>" required maxlength="60" autofocus>
    </label>
    <c:forEach var="product" items="${products}">
      <label><c:out value="${product.label()}"/>
        <input name="${product}" value="<c:out value='${param[product.name()]}'/>" type="number" min="0" max="99">
      </label>
    </c:forEach>
    <button>Send form</button>
  </form>

  <form id="soap" method="post" action="PurchaseOrderService">
    <label><span>SOAP request, as <a href="PurchaseOrderService?wsdl">the WSDL</a> defines it. Spoil it to see a fault.</span>
      <c:import var="example" url="/purchase-order.xml"/>
      <textarea name="request" rows="10" spellcheck="false"><c:out value="${example}"/></textarea>
    </label>
    <button>Send XML</button>
    <pre id="soap-reply" role="status" hidden></pre>
  </form>
  <script type="module" src="partners.js"></script>

  <section>
    <h2>Confirmed orders</h2>
    <p>Each line becomes an order, and goes the way of <a href="orders">all orders</a>.</p>
    <jsp:include page="../orders/confirmed.jsp"/>
  </section>
</ui:layout>
