<%@ tag description="A table of the ticker's prices, which keeps itself up to date" body-content="empty" trimDirectiveWhitespaces="true" %>
<%@ attribute name="name" required="true" %>
<%@ attribute name="prices" type="java.util.List" required="true" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<table class="prices">
  <thead>
    <tr><th>Stock<th class="number">Price<th class="number">Change<th class="number">At (UTC)</tr>
  </thead>
  <tbody id="${name}" data-live>
    <c:forEach var="price" items="${prices}">
      <tr>
        <td><b>${price.stock()}</b> <small class="quiet">${price.stock().exchange()}</small></td>
        <td class="number">${price.amount()}</td>
        <td class="number ${price.change() < 0 ? 'bad' : 'good'}">${price.change() > 0 ? '+' : ''}${price.change()}%</td>
        <td class="number quiet"><time>${String.format('%tT', price.time())}</time></td>
      </tr>
    </c:forEach>
  </tbody>
</table>
