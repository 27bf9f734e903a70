<%@ page contentType="text/html; charset=UTF-8" session="false" trimDirectiveWhitespaces="true" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<%@ taglib prefix="ui" tagdir="/WEB-INF/tags" %>
<ui:layout title="Quotes"
           shows="The page sends a request and waits for its reply. Ask for Atlantis to see the wait run out."
           read="QuoteClient QuoteService" inPackage="quotes">
  <form method="post" action="quotes">
    <ui:problems list="${problems}"/>
    <label>From Dover to
      <select name="port">
        <c:forEach var="port" items="${ports}"><option ${port == param.port ? 'selected' : ''}>${port}</option></c:forEach>
      </select>
    </label>
    <label>Passengers
      <input name="passengers" value="<c:out value='${param.passengers}' default='2'/>" type="number" required min="1" max="9">
    </label>
    <label class="choice"><input name="car" type="checkbox" ${empty param.car ? '' : 'checked'}> With a car</label>
    <label>Reply on
      <select name="replyOn">
        <option value="temporary">A temporary queue</option>
        <option value="shared" ${param.replyOn == 'shared' ? 'selected' : ''}>The shared queue</option>
      </select>
    </label>
    <button>Ask for a quote</button>
  </form>

  <c:if test="${not empty waitedSeconds}">
    <p id="timeout" class="notice bad" role="alert">No reply came within ${waitedSeconds} seconds.</p>
  </c:if>
  <c:if test="${not empty quote}">
    <section>
      <h2>The reply</h2>
      <dl>
        <dt>Fare<dd id="fare" class="figure">€${quote.fare()}</dd>
        <dt>Came on<dd><code id="reply-queue"><c:out value="${quote.replyQueue()}"/></code></dd>
        <dt>JMSCorrelationID<dd><code id="correlation-id"><c:out value="${quote.correlationId()}"/></code></dd>
      </dl>
    </section>
  </c:if>

  <div class="columns">
    <section>
      <h2>A temporary queue</h2>
      <p>The client makes a queue of its own and names it in <code>JMSReplyTo</code>. Whatever arrives there is the
        reply, and the queue is gone when the client is.</p>
    </section>
    <section>
      <h2>The shared queue</h2>
      <p>All replies go to <code>quotes.replies</code>. The service copies the request's ID into
        <code>JMSCorrelationID</code>, and the client selects by that.</p>
    </section>
  </div>
</ui:layout>
