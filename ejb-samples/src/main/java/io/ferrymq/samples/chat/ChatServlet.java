package io.ferrymq.samples.chat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;

/** Shows a room and takes its form. The address holds the room and the visitor's name. */
@WebServlet("/chat")
public class ChatServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Inject
    private ChatRooms rooms;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        if (ChatRooms.NAMES.contains(room(request))) {
            super.service(request, response);
        } else {
            response.sendError(HttpServletResponse.SC_NOT_FOUND, "The rooms are " + ChatRooms.NAMES + ".");
        }
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        String room = room(request);
        request.setAttribute("rooms", ChatRooms.NAMES);
        request.setAttribute("room", room);
        request.setAttribute("lines", rooms.lines(room));
        request.getRequestDispatcher("/WEB-INF/chat/page.jsp").forward(request, response);
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        ChatLine line = ChatLine.of(request.getParameter("name"), request.getParameter("text"));
        List<String> problems = line.problems();
        if (problems.isEmpty()) {
            rooms.say(room(request), line);
            response.sendRedirect("chat?room=" + room(request) + "&name=" + URLEncoder.encode(line.name(), UTF_8));
        } else {
            response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
            request.setAttribute("problems", problems);
            doGet(request, response);
        }
    }

    private static String room(HttpServletRequest request) {
        return requireNonNullElse(request.getParameter("room"), ChatRooms.NAMES.get(0));
    }
}
