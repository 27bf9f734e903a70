<%@ page contentType="text/html; charset=UTF-8" session="false" trimDirectiveWhitespaces="true" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<%@ taglib prefix="ui" tagdir="/WEB-INF/tags" %>
<ui:layout title="Chat"
           shows="Each room is a topic. Open this page twice, or join from a console, and everybody hears everybody."
           read="ChatRooms ChatListener ChatConsole" inPackage="chat">
  <section>
    <nav aria-label="Rooms">
      <c:forEach var="other" items="${rooms}">
        <c:url var="address" value="chat">
          <c:param name="room" value="${other}"/>
          <c:param name="name" value="${param.name}"/>
        </c:url>
        <ui:link href="${address}" label="${other}" current="${room}"/>
      </c:forEach>
    </nav>
    <ol id="lines" class="transcript" role="log" tabindex="0" data-live>
      <c:forEach var="line" items="${lines}">
        <li><b><c:out value="${line.name()}"/></b> <span><c:out value="${line.text()}"/></span></li>
      </c:forEach>
    </ol>
    <form method="post" action="chat?room=${room}">
      <ui:problems list="${problems}"/>
      <label>Name
        <input name="name" value="<c:out value='${param.name}'/>" size="10" required maxlength="30"
               ${empty param.name ? 'autofocus' : ''}>
      </label>
      <label class="long">Line
        <input name="text" value="<c:out value='${param.text}'/>" required maxlength="500" autocomplete="off"
               ${empty param.name ? '' : 'autofocus'}>
      </label>
      <button>Send</button>
    </form>
  </section>

  <section>
    <h2>Join from a console</h2>
    <p>Run this at the top of the checkout. <code>ejb-samples/console/jndi.properties</code> says where the broker is.</p>
    <pre>java -cp ra/cli/target/ferry.jar:ejb-samples/target/classes:ejb-samples/console \
    io.ferrymq.samples.chat.ChatConsole deckhand ${room}</pre>
  </section>
</ui:layout>
