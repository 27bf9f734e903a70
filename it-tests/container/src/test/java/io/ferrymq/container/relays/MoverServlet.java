package io.ferrymq.container.relays;

import jakarta.ejb.EJB;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/** Calls the {@link Mover} for the queue that the path names, whose message has the queue's name as its text. */
@WebServlet("/*")
public class MoverServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @EJB
    private transient Mover mover;

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) {
        String queue = request.getPathInfo().substring(1);
        mover.move(queue, queue + "#1");
    }
}
