package io.ferrymq.samples.plainjava;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;

/** Shows the page of parcels and labels, and takes its form. */
@WebServlet("/plain-java")
public class ParcelServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Inject
    private Depot depot;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        request.getRequestDispatcher("/WEB-INF/plainjava/page.jsp").forward(request, response);
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        String destination =
                requireNonNullElse(request.getParameter("destination"), "").strip();
        // The programs print it, so it may hold no control character.
        if (destination.matches("\\P{Cc}{1,40}")) {
            depot.send(new Parcel(destination));
            response.sendRedirect("plain-java");
        } else {
            response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
            request.setAttribute("problems", List.of("Enter a destination of 1 to 40 printable characters."));
            doGet(request, response);
        }
    }
}
