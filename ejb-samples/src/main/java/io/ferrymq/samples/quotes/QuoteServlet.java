package io.ferrymq.samples.quotes;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import jakarta.jms.JMSException;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Shows the quote page, and answers its form. */
@WebServlet("/quotes")
public class QuoteServlet extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final List<String> PORTS = List.of("Calais", "Dublin", "Bergen", "Atlantis");

    @Inject
    private QuoteClient client;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        request.setAttribute("ports", PORTS);
        request.getRequestDispatcher("/WEB-INF/quotes/page.jsp").forward(request, response);
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        String port = requireNonNullElse(request.getParameter("port"), "");
        String passengers =
                requireNonNullElse(request.getParameter("passengers"), "").strip();
        if (PORTS.contains(port) && passengers.matches("0*[1-9]")) {
            var trip = new Trip(port, Integer.parseInt(passengers), request.getParameter("car") != null);
            ask(trip, "shared".equals(request.getParameter("replyOn")))
                    .ifPresentOrElse(
                            quote -> request.setAttribute("quote", quote),
                            () -> request.setAttribute("waitedSeconds", QuoteClient.TIMEOUT.toSeconds()));
        } else {
            response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
            request.setAttribute("problems", List.of("Choose a port from the list, and 1 to 9 passengers."));
        }
        doGet(request, response);
    }

    private Optional<Quote> ask(Trip trip, boolean onSharedQueue) throws ServletException {
        try {
            return onSharedQueue ? client.askOnSharedQueue(trip) : client.askOnTemporaryQueue(trip);
        } catch (JMSException e) {
            throw new ServletException(e);
        }
    }
}
