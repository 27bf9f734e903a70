package io.ferrymq.harness;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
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
 * Payara's or GlassFish's own {@code domain.xml}, closed to the network. As shipped it listens on every interface, looks for cluster
 * members and reports to its vendor.
 *
 * <p>Each edit must find what it edits, so a server that ships a different file fails here and is not left open.
 */
public final class DomainXml {
    private static final String SERVER = "//config[@name='server-config']";

    private final Document document;

    private interface Source {
        InputStream open() throws IOException;
    }

    private DomainXml(Document document) {
        this.document = document;
    }

    /** Writes embedded Payara's file, with HTTP on the given loopback port and the other listeners on free ones. */
    public static Path write(Path file, int httpPort) {
        return derive(() -> PayaraJar.open("config/domain.xml"), file, domain -> {
            domain.disablePayarasServices();
            domain.listenOnLoopback("http-listener", httpPort, Loopback.freePort());
        });
    }

    /** Edits the file of an installed domain. */
    public static void closeInstalled(Path file, int httpPort, int adminPort, List<String> jvmOptions) {
        derive(() -> Files.newInputStream(file), file, domain -> {
            if (domain.document
                            .getElementsByTagName("hazelcast-runtime-configuration")
                            .getLength()
                    > 0) {
                domain.disablePayarasServices();
            }
            domain.listenOnLoopback("http-listener-1", httpPort, adminPort);
            domain.addDefaultConnectionFactory();
            jvmOptions.forEach(
                    option -> domain.add(SERVER + "/java-config", "jvm-options").setTextContent(option));
        });
    }

    private static Path derive(Source source, Path file, Consumer<DomainXml> edits) {
        try (InputStream shipped = source.open()) {
            var domain = new DomainXml(DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .parse(shipped));
            edits.accept(domain);
            domain.save(file);
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (ParserConfigurationException | SAXException | TransformerException e) {
            throw new IllegalStateException("Cannot derive " + file + " from the server's domain.xml", e);
        }
    }

    private void disablePayarasServices() {
        add(SERVER, "phone-home-runtime-configuration", "enabled", "false");
        set("//hazelcast-config-specific-configuration", "enabled", "false");
        for (Element url : select("//property[contains(@value, 'AUTO_SERVER')]")) {
            url.setAttribute("value", url.getAttribute("value").replace(";AUTO_SERVER=TRUE", ""));
        }
    }

    private void listenOnLoopback(String httpListener, int httpPort, int adminPort) {
        // Left out, this element defaults to the built-in OpenMQ, listening on every interface.
        add(SERVER, "jms-service", "type", "DISABLED", "default-jms-host", "nowhere");
        // Recovery calls OpenMQ even so, and must not find somebody else's.
        add(
                SERVER + "/jms-service",
                "jms-host",
                "name",
                "nowhere",
                "host",
                Loopback.ADDRESS,
                "port",
                Loopback.deadPort());
        set("//jms-service", "reconnect-attempts", 1);
        set("//jms-service", "addresslist-iterations", 1);
        set("//jmx-connector", "enabled", "false");
        set("//network-listener[@name!='admin-listener' and @name!='" + httpListener + "']", "enabled", "false");
        set("//iiop-listener[@security-enabled='true']", "enabled", "false");
        set("//network-listener | //iiop-listener | //jmx-connector", "address", Loopback.ADDRESS);
        set(SERVER + "//network-listener[@name='" + httpListener + "']", "port", httpPort);
        set(SERVER + "//network-listener[@name='admin-listener']", "port", adminPort);
        set(SERVER + "//iiop-listener[@id='orb-listener-1']", "port", Loopback.freePort());
    }

    /** A domain gets this at its first start, unless its file has a {@code jms-service} already. */
    private void addDefaultConnectionFactory() {
        String name = "jms/__defaultConnectionFactory";
        String pool = name + "-Connection-Pool";
        Element unused =
                add("//resources", "connector-connection-pool", "name", pool, "resource-adapter-name", "jmsra");
        unused.setAttribute("connection-definition-name", "jakarta.jms.ConnectionFactory");
        // Otherwise recovery would wait for OpenMQ.
        unused.setAttribute("transaction-support", "NoTransaction");
        add("//resources", "connector-resource", "jndi-name", name, "pool-name", pool, "object-type", "system-all-req");
        add("//server[@name='server']", "resource-ref", "ref", name);
    }

    private Element add(String parentPath, String name, Object... attributesAndValues) {
        Element element = document.createElement(name);
        for (int i = 0; i < attributesAndValues.length; i += 2) {
            element.setAttribute(attributesAndValues[i].toString(), attributesAndValues[i + 1].toString());
        }
        select(parentPath).get(0).appendChild(element);
        return element;
    }

    private void set(String path, String attribute, Object value) {
        select(path).forEach(element -> element.setAttribute(attribute, value.toString()));
    }

    private List<Element> select(String path) {
        try {
            var nodes = (NodeList)
                    XPathFactory.newDefaultInstance().newXPath().evaluate(path, document, XPathConstants.NODESET);
            if (nodes.getLength() == 0) {
                throw new IllegalStateException("The server's domain.xml has no " + path);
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
