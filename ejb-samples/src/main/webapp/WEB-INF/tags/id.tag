<%@ tag description="The start of a long id, with all of it on hover" body-content="empty" trimDirectiveWhitespaces="true" %>
<%@ attribute name="value" required="true" %>
<%@ taglib prefix="fn" uri="jakarta.tags.functions" %>
<code title="${fn:escapeXml(value)}">${fn:escapeXml(fn:substring(value, 0, 8))}</code>
