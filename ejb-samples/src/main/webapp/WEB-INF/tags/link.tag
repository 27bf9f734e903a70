<%@ tag description="An entry of a menu, which is marked if its label is the current one" body-content="empty" trimDirectiveWhitespaces="true" %>
<%@ attribute name="href" required="true" %>
<%@ attribute name="label" required="true" %>
<%@ attribute name="current" required="true" %>
<%@ taglib prefix="fn" uri="jakarta.tags.functions" %>
<a href="${fn:escapeXml(href)}" aria-current="${label == current ? 'page' : 'false'}">${fn:escapeXml(label)}</a>
