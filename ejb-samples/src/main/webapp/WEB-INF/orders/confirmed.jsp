<%@ page pageEncoding="UTF-8" session="false" trimDirectiveWhitespaces="true" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<%@ taglib prefix="ui" tagdir="/WEB-INF/tags" %>
<table class="wide">
  <thead>
    <tr><th>Order<th>Customer<th>Goods<th>Confirmed (UTC)<th>Followed up (UTC)</tr>
  </thead>
  <tbody id="confirmed-orders" data-live>
    <c:forEach var="row" items="${orderBoard.confirmedOrders()}">
      <tr>
        <td><ui:id value="${row.order.id()}"/></td>
        <td><c:out value="${row.order.customer()}"/></td>
        <td><c:out value="${row.order.quantity()} × ${row.order.product().label()}"/></td>
        <td class="good"><ui:time value="${row.confirmedAt}"/></td>
        <c:choose>
          <c:when test="${empty row.followedUpAt}"><td>Waiting</td></c:when>
          <c:otherwise><td class="good"><ui:time value="${row.followedUpAt}"/></td></c:otherwise>
        </c:choose>
      </tr>
    </c:forEach>
  </tbody>
</table>
