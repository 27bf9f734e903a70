<%@ tag description="The time of day, with the full date on hover" body-content="empty" trimDirectiveWhitespaces="true" %>
<%@ attribute name="value" type="java.time.LocalDateTime" required="true" %>
<time title="${value} UTC">${String.format('%tT.%<tL', value)}</time>
