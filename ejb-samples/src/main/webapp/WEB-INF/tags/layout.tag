<%@ tag description="The frame of every page" pageEncoding="UTF-8" trimDirectiveWhitespaces="true" %>
<%@ attribute name="title" required="true" description="The heading, which also picks the current entry of the menu" %>
<%@ attribute name="shows" description="One line on what the page shows" %>
<%@ attribute name="read" description="The classes to read, with spaces between them" %>
<%@ attribute name="inPackage" description="Their package, below io.ferrymq.samples" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<%@ taglib prefix="ui" tagdir="/WEB-INF/tags" %>
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="UTF-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta http-equiv="Content-Security-Policy" content="default-src 'self'">
  <title><c:out value="${title}"/> · Ferry samples</title>
  <link rel="icon" href="ferry.svg">
  <link rel="stylesheet" href="samples.css">
  <script type="module" src="live.js"></script>
</head>
<body>
<header>
  <a class="brand" href="./"><img src="ferry.svg" alt="" width="28" height="28"> Ferry samples</a>
  <nav aria-label="Samples">
    <ui:link href="orders" label="Orders" current="${title}"/>
    <ui:link href="ticker" label="Ticker" current="${title}"/>
    <ui:link href="chat" label="Chat" current="${title}"/>
    <ui:link href="quotes" label="Quotes" current="${title}"/>
    <ui:link href="plain-java" label="Plain Java" current="${title}"/>
    <ui:link href="partners" label="Partners" current="${title}"/>
  </nav>
</header>
<main>
  <h1><c:out value="${title}"/></h1>
  <c:if test="${not empty shows}">
    <p class="lead">
      <c:out value="${shows}"/>
      <c:if test="${not empty read}">
        <br>Read
        <c:forTokens var="name" items="${read}" delims=" " varStatus="place">${
          place.first ? '' : place.last ? ' and ' : ', '}<code>${name}</code></c:forTokens>
        in <code>io.ferrymq.samples.${inPackage}</code>.
      </c:if>
    </p>
  </c:if>
  <p id="offline" class="notice bad" role="status" hidden>The server is not answering. This page will catch up when it does.</p>
  <jsp:doBody/>
</main>
</body>
</html>
