<%@ tag description="The frame of every sample's page" pageEncoding="UTF-8" %>
<%@ attribute name="title" required="true" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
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
<header><a href="./"><img src="ferry.svg" alt="" width="28" height="28"> Ferry samples</a></header>
<main>
  <h1><c:out value="${title}"/></h1>
  <p id="offline" class="problems" role="status" hidden>The server is not answering. This page will catch up when it does.</p>
  <jsp:doBody/>
</main>
</body>
</html>
