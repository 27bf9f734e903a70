<%@ page contentType="text/html; charset=UTF-8" session="false" trimDirectiveWhitespaces="true" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<%@ taglib prefix="ui" tagdir="/WEB-INF/tags" %>
<ui:layout title="Ticker"
           shows="Prices go out on a tree of topics. Close the market, and it is only quiet. Stop the publisher, and its heartbeat is missed."
           read="PricePublisher BigMoveListener BackOffice RiskControl" inPackage="ticker">
  <div class="toolbar">
    <div id="heartbeat" role="status" data-live>
      <c:choose>
        <c:when test="${heartbeatMonitor.isAlive('prices')}">
          <p class="notice good">
            <b>Prices are current.</b>
            ${pricePublisher.marketOpen ? 'The heartbeat is heard.' : 'The market is closed, but the heartbeat goes on.'}
          </p>
        </c:when>
        <c:otherwise>
          <p class="notice bad stale"><b>Prices are stale.</b> The publisher's heartbeat is not heard.</p>
        </c:otherwise>
      </c:choose>
    </div>
    <form id="switches" method="post" action="ticker" data-live>
      <button name="action" value="${pricePublisher.marketOpen ? 'close' : 'open'}" class="secondary"
              ${pricePublisher.running ? '' : 'disabled'}>${pricePublisher.marketOpen ? 'Close' : 'Open'} the market</button>
      <button name="action" value="${pricePublisher.running ? 'stop' : 'start'}"
              >${pricePublisher.running ? 'Stop' : 'Start'} the publisher</button>
    </form>
  </div>

  <div class="columns">
    <section>
      <h2>All prices</h2>
      <p>A bean on <code>prices.#</code> gets every exchange.</p>
      <ui:prices name="prices" prices="${priceBoard.prices()}"/>
    </section>
    <section>
      <h2>Big moves at Dover</h2>
      <p>A bean on <code>prices.DOVER.*</code> selects changes of over 1.5%.</p>
      <ui:prices name="big-moves" prices="${priceBoard.bigMoves()}"/>
    </section>

    <section id="trading">
      <h2>Trading</h2>
      <p id="risk" data-live>
        <c:choose>
          <c:when test="${riskControl.tradingAllowed}">The risk bean allows trading while it hears the heartbeat.</c:when>
          <c:otherwise><b class="bad">Trading is suspended</b> until the heartbeat returns.</c:otherwise>
        </c:choose>
      </p>
      <form method="post" action="ticker#trading">
        <ui:problems list="${problems}"/>
        <select name="stock" aria-label="Stock">
          <c:forEach var="stock" items="${stocks}"><option>${stock}</option></c:forEach>
        </select>
        <span id="buy" data-live>
          <button name="action" value="buy" ${riskControl.tradingAllowed ? '' : 'disabled'}>Buy one</button>
        </span>
      </form>
      <ui:prices name="purchases" prices="${tradingDesk.purchases()}"/>
    </section>
    <section id="back-office">
      <h2>Closing prices</h2>
      <p>A durable subscription keeps them, from each close of the market.</p>
      <form method="post" action="ticker#back-office">
        <button name="action" value="catch-up" class="secondary">Catch up</button>
      </form>
      <ui:prices name="closing-prices" prices="${backOffice.closingPrices()}"/>
    </section>
  </div>
</ui:layout>
