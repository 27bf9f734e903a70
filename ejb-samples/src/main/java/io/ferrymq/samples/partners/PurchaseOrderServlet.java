package io.ferrymq.samples.partners;

import io.ferrymq.samples.orders.OrderDesk;
import io.ferrymq.samples.orders.OrderForm;
import io.ferrymq.samples.orders.Product;
import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Takes a purchase order from a browser's form, and queues its lines in one transaction. */
@WebServlet("/partners")
public class PurchaseOrderServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Inject
    private OrderDesk desk;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        request.setAttribute("products", Product.values());
        request.getRequestDispatcher("/WEB-INF/partners/page.jsp").forward(request, response);
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        String customer = OrderForm.field(request, "customer");
        List<OrderForm> lines = Stream.of(Product.values())
                .map(product -> new OrderForm(customer, product.name(), OrderForm.field(request, product.name())))
                .filter(line -> !line.quantity().matches("0*"))
                .toList();
        List<String> problems = lines.isEmpty()
                ? List.of("Enter a quantity for at least one product.")
                : lines.stream()
                        .flatMap(line -> line.problems().stream())
                        .distinct()
                        .toList();
        if (problems.isEmpty()) {
            desk.place(lines.stream().map(OrderForm::toOrder).toList());
            response.sendRedirect("partners");
        } else {
            response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
            request.setAttribute("problems", problems);
            doGet(request, response);
        }
    }
}
