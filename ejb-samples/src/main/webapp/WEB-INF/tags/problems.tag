<%@ tag description="What is wrong with a form, if anything is" body-content="empty" trimDirectiveWhitespaces="true" %>
<%@ attribute name="list" type="java.util.List" required="true" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<c:if test="${not empty list}">
  <ul class="problems" role="alert">
    <c:forEach var="problem" items="${list}"><li><c:out value="${problem}"/></li></c:forEach>
  </ul>
</c:if>
