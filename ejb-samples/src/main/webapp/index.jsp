<%@ page contentType="text/html; charset=UTF-8" session="false" trimDirectiveWhitespaces="true" %>
<%@ taglib prefix="ui" tagdir="/WEB-INF/tags" %>
<ui:layout title="Messaging in Jakarta EE"
           shows="Six small applications to try and to copy, on one broker inside this server. Their source is in ejb-samples.">
  <div class="cards">
    <a href="orders">
      <h2>Orders</h2>
      <p>An order is received, stored and confirmed in one transaction. One that fails is retried, and then kept.</p>
      <ul><li>XA<li>Dead letters<li>Batches</ul>
    </a>
    <a href="ticker">
      <h2>Ticker</h2>
      <p>Prices go out on a tree of topics. A heartbeat tells a quiet market from a publisher that has stopped.</p>
      <ul><li>Wildcards<li>Selectors<li>Durable subscription</ul>
    </a>
    <a href="chat">
      <h2>Chat</h2>
      <p>Each room is a topic. People in a browser talk with people at a console, outside the server.</p>
      <ul><li>Topics<li>Java SE<li>jndi.properties</ul>
    </a>
    <a href="quotes">
      <h2>Quotes</h2>
      <p>Ask for a fare and wait for the reply, on a temporary queue or a shared one, but not for ever.</p>
      <ul><li>JMSReplyTo<li>JMSCorrelationID<li>Timeout</ul>
    </a>
    <a href="plain-java">
      <h2>Plain Java</h2>
      <p>Programs with no container pass messages on to a third party that often fails, and lose none.</p>
      <ul><li>CLIENT_ACKNOWLEDGE<li>Local transactions</ul>
    </a>
    <a href="partners">
      <h2>Partners</h2>
      <p>Other organisations order through a form or a web service, and both feed the same queue.</p>
      <ul><li>Servlet<li>SOAP<li>XML Schema</ul>
    </a>
  </div>
</ui:layout>
