package io.ferrymq.samples.ticker;

import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Shows the ticker page and takes its buttons. */
@WebServlet("/ticker")
public class TickerServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Inject
    private PricePublisher publisher;

    @Inject
    private BackOffice backOffice;

    @Inject
    private TradingDesk desk;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        request.setAttribute("stocks", Stock.values());
        request.getRequestDispatcher("/WEB-INF/ticker/page.jsp").forward(request, response);
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        switch (String.valueOf(request.getParameter("action"))) {
            case "stop" -> publisher.setRunning(false);
            case "start" -> publisher.setRunning(true);
            case "close" -> publisher.closeMarket();
            case "open" -> publisher.openMarket();
            case "catch-up" -> backOffice.catchUp();
            case "buy" -> {
                buy(request, response);
                return;
            }
            default -> {
                response.sendError(HttpServletResponse.SC_BAD_REQUEST, "The page has no such action.");
                return;
            }
        }
        response.sendRedirect("ticker");
    }

    private void buy(HttpServletRequest request, HttpServletResponse response) throws ServletException, IOException {
        Optional<Stock> stock = Stream.of(Stock.values())
                .filter(listed -> listed.name().equals(request.getParameter("stock")))
                .findAny();
        if (stock.isEmpty()) {
            response.sendError(HttpServletResponse.SC_BAD_REQUEST, "No such stock is listed.");
        } else if (desk.buy(stock.get())) {
            response.sendRedirect("ticker");
        } else {
            response.setStatus(HttpServletResponse.SC_CONFLICT);
            request.setAttribute("problems", List.of("Nothing was bought, because the price could not be trusted."));
            doGet(request, response);
        }
    }
}
