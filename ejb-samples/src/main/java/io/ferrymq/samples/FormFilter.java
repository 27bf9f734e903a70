package io.ferrymq.samples;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/**
 * Reads the pages' forms as UTF-8, and refuses one that is over the server's limit. The encoding is not set in
 * {@code web.xml}, because Payara would then force it on the SOAP service's requests too.
 */
@WebFilter({"/orders", "/ticker", "/chat", "/quotes", "/plain-java", "/partners"})
public class FormFilter extends HttpFilter {
    private static final long serialVersionUID = 1;

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain page)
            throws IOException, ServletException {
        request.setCharacterEncoding("UTF-8");
        try {
            request.getParameterMap();
        } catch (IllegalStateException e) {
            response.sendError(HttpServletResponse.SC_REQUEST_ENTITY_TOO_LARGE, "The form is too large.");
            return;
        }
        page.doFilter(request, response);
    }
}
