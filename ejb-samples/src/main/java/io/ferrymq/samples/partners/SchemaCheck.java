package io.ferrymq.samples.partners;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.xml.soap.MessageFactory;
import jakarta.xml.soap.SOAPConstants;
import jakarta.xml.soap.SOAPException;
import jakarta.xml.soap.SOAPMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import javax.xml.namespace.QName;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.transform.sax.SAXSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;

/**
 * Lets only small, valid XML reach the web service, and answers the rest with a fault that says what is wrong. On its
 * own, a server drops the elements that it does not know, and may give no reason for refusing malformed XML.
 */
@WebFilter("/PurchaseOrderService")
public class SchemaCheck extends HttpFilter {
    private static final long serialVersionUID = 1;
    private static final int MAX_BYTES = 64 * 1024;
    private static final int MAX_DEPTH = 50;

    @SuppressWarnings("NullAway.Init") // The container calls init first.
    private transient Schema schema;

    @Override
    public void init() throws ServletException {
        try {
            schema = SchemaFactory.newDefaultInstance()
                    .newSchema(getServletContext().getResource("/WEB-INF/partners/request.xsd"));
        } catch (SAXException | IOException e) {
            throw new ServletException(e);
        }
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain service)
            throws IOException, ServletException {
        if ("tester".equalsIgnoreCase(request.getQueryString())) {
            // Payara adds this page to every service, and it can fail with a stack trace.
            response.sendError(HttpServletResponse.SC_NOT_FOUND, "Try the service on the Partners page.");
            return;
        }
        if (!request.getMethod().equals("POST")) {
            service.doFilter(request, response);
            return;
        }
        if (!String.valueOf(request.getContentType()).matches("(?i)text/xml *(;.*)?")) {
            response.sendError(HttpServletResponse.SC_UNSUPPORTED_MEDIA_TYPE, "SOAP 1.1 is sent as text/xml.");
            return;
        }
        byte[] xml = request.getInputStream().readNBytes(MAX_BYTES + 1);
        if (xml.length > MAX_BYTES) {
            refuse("A request may have " + MAX_BYTES + " bytes at most.", response);
            return;
        }
        try {
            var source = new InputSource(new ByteArrayInputStream(xml));
            // As the service will: the header's charset if it names one, or else what the XML itself says.
            source.setEncoding(request.getCharacterEncoding());
            schema.newValidator().validate(new SAXSource(safeParser(), source));
            service.doFilter(new BufferedRequest(request, xml), response);
        } catch (SAXParseException e) {
            refuse("Line " + e.getLineNumber() + ": " + e.getMessage(), response);
        } catch (UnsupportedEncodingException e) {
            refuse("The encoding " + e.getMessage() + " is unknown.", response);
        } catch (SAXException | ParserConfigurationException e) {
            throw new ServletException(e);
        }
    }

    /** SOAP forbids a DOCTYPE, and without one there are no entities to fetch or expand. */
    private static XMLReader safeParser() throws ParserConfigurationException, SAXException {
        XMLReader parser =
                SAXParserFactory.newDefaultNSInstance().newSAXParser().getXMLReader();
        parser.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        parser.setProperty("jdk.xml.maxElementDepth", MAX_DEPTH);
        return parser;
    }

    private static void refuse(String cause, HttpServletResponse response) throws IOException, ServletException {
        // SOAP 1.1 sends every fault with this status.
        response.setStatus(HttpServletResponse.SC_INTERNAL_SERVER_ERROR);
        response.setContentType("text/xml; charset=UTF-8");
        try {
            SOAPMessage fault = MessageFactory.newInstance().createMessage();
            fault.getSOAPBody().addFault(new QName(SOAPConstants.URI_NS_SOAP_1_1_ENVELOPE, "Client"), cause);
            fault.writeTo(response.getOutputStream());
        } catch (SOAPException e) {
            throw new ServletException(e);
        }
    }
}
