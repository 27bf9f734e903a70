package io.ferrymq.samples.orders;

import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;

/** Shows the order page and takes its form. */
@WebServlet("/orders")
public class OrderServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Inject
    private OrderDesk desk;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        show(OrderForm.BLANK, request, response);
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        OrderForm form = OrderForm.from(request);
        List<String> problems = form.problems();
        if (problems.isEmpty()) {
            desk.place(List.of(form.toOrder()));
            response.sendRedirect("orders");
        } else {
            response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
            request.setAttribute("problems", problems);
            show(form, request, response);
        }
    }

    private static void show(OrderForm form, HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        request.setAttribute("form", form);
        request.setAttribute("products", Product.values());
        request.getRequestDispatcher("/WEB-INF/orders/page.jsp").forward(request, response);
    }
}
