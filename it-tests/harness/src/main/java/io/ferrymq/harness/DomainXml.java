package io.ferrymq.harness;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/**
 * Payara's own {@code domain.xml}, closed to the network. As shipped it listens on every interface, looks for cluster
 * members and reports to its vendor.
 *
 * <p>Each edit must find what it edits, so a Payara that ships a different file fails here and is not left open.
 */
public final class DomainXml {
    private final Document document;

    private DomainXml(Document document) {
        this.document = document;
    }

    /** Writes the file, with HTTP on the given loopback port and the other listeners on free ones. */
    public static Path write(Path file, int httpPort) {
        try (InputStream shipped = PayaraJar.open("config/domain.xml")) {
            var domain = new DomainXml(DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .parse(shipped));
            domain.disableNetworkServices();
            domain.listenOnLoopback(httpPort);
            domain.save(file);
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (ParserConfigurationException | SAXException | TransformerException e) {
            throw new IllegalStateException("Cannot derive " + file + " from Payara's domain.xml", e);
        }
    }

    private void disableNetworkServices() {
        add("//config", "phone-home-runtime-configuration");
        set("//phone-home-runtime-configuration", "enabled", "false");
        // Left out, this element defaults to the built-in OpenMQ, listening on every interface.
        add("//config", "jms-service");
        set("//jms-service", "type", "DISABLED");
        set("//hazelcast-config-specific-configuration", "enabled", "false");
        set("//jmx-connector", "enabled", "false");
        set("//network-listener[@name='https-listener']", "enabled", "false");
        set("//iiop-listener[@security-enabled='true']", "enabled", "false");
        for (Element url : select("//property[contains(@value, 'AUTO_SERVER')]")) {
            url.setAttribute("value", url.getAttribute("value").replace(";AUTO_SERVER=TRUE", ""));
        }
    }

    private void listenOnLoopback(int httpPort) {
        set("//network-listener | //iiop-listener | //jmx-connector", "address", Loopback.ADDRESS);
        set("//network-listener[@name='http-listener']", "port", httpPort);
        set("//network-listener[@name='admin-listener']", "port", Loopback.freePort());
        set("//iiop-listener[@id='orb-listener-1']", "port", Loopback.freePort());
    }

    private void add(String parentPath, String name) {
        select(parentPath).forEach(parent -> parent.appendChild(document.createElement(name)));
    }

    private void set(String path, String attribute, Object value) {
        select(path).forEach(element -> element.setAttribute(attribute, value.toString()));
    }

    private List<Element> select(String path) {
        try {
            var nodes = (NodeList)
                    XPathFactory.newDefaultInstance().newXPath().evaluate(path, document, XPathConstants.NODESET);
            if (nodes.getLength() == 0) {
                throw new IllegalStateException("Payara's domain.xml has no " + path);
            }
            return IntStream.range(0, nodes.getLength())
                    .mapToObj(index -> (Element) nodes.item(index))
                    .toList();
        } catch (XPathExpressionException e) {
            throw new IllegalArgumentException(path, e);
        }
    }

    private void save(Path file) throws IOException, TransformerException {
        Files.createDirectories(file.toAbsolutePath().getParent());
        TransformerFactory.newDefaultInstance()
                .newTransformer()
                .transform(new DOMSource(document), new StreamResult(file.toFile()));
    }
}
