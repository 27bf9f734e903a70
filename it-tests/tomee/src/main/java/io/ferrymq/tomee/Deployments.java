package io.ferrymq.tomee;

import java.io.File;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.openejb.AppContext;
import org.apache.openejb.OpenEJBException;
import org.apache.openejb.assembler.classic.AppInfo;
import org.apache.openejb.assembler.classic.Assembler;
import org.apache.openejb.assembler.classic.ConnectorInfo;
import org.apache.openejb.assembler.classic.MdbContainerInfo;
import org.apache.openejb.assembler.classic.ResourceInfo;
import org.apache.openejb.config.ConfigurationFactory;
import org.apache.openejb.config.sys.Container;
import org.apache.openejb.config.sys.JaxbOpenejb;
import org.apache.openejb.config.sys.Openejb;
import org.apache.openejb.config.sys.Resource;
import org.apache.openejb.loader.SystemInstance;

/** Has TomEE's assembler create and destroy archives, and parts of {@code tomee.xml}. Thread-safe. */
final class Deployments {
    private final Assembler assembler = SystemInstance.get().getComponent(Assembler.class);
    private final Map<File, AppInfo> deployed = new ConcurrentHashMap<>();
    private final Map<String, OnlyServlet> servlets = new ConcurrentHashMap<>();

    void deploy(File file) throws Exception {
        AppInfo info = file.getName().endsWith(".xml")
                ? adapterIn(file)
                : new ConfigurationFactory().configureApplication(file);
        if (!info.webAppAlone) {
            // Tomcat would give each web module of an EAR a class loader of its own.
            info.webApps.forEach(web -> info.libs.add(web.path + "/WEB-INF/classes/"));
        }
        AppContext application = assembler.createApplication(info);
        deployed.put(file, info);
        for (int i = 0; i < info.webApps.size(); i++) {
            servlets.put(
                    info.appId, new OnlyServlet(application.getWebContexts().get(i), info.webApps.get(i)));
        }
    }

    void undeploy(File file) throws OpenEJBException {
        AppInfo info = Objects.requireNonNull(deployed.remove(file), file + " is not deployed.");
        servlets.remove(info.appId);
        assembler.destroyApplication(info);
    }

    OnlyServlet servletOf(String application) {
        return Objects.requireNonNull(servlets.get(application), application + " is not deployed.");
    }

    /**
     * TomEE reads {@code tomee.xml} once, at its start. So that a test can replace an adapter without a restart, the
     * adapter, which comes first, and its pools and containers are assembled as a connector that can be destroyed.
     */
    private static AppInfo adapterIn(File part) throws OpenEJBException {
        ConfigurationFactory factory = new ConfigurationFactory();
        Openejb declared = JaxbOpenejb.readConfig(part.getPath());
        ConnectorInfo connector = new ConnectorInfo();
        for (Resource resource : declared.getResource()) {
            connector.outbound.add(factory.configureService(resource, ResourceInfo.class));
        }
        connector.resourceAdapter = connector.outbound.remove(0);
        for (Container container : declared.getContainer()) {
            connector.inbound.add((MdbContainerInfo) factory.createContainerInfo(container));
        }
        AppInfo info = new AppInfo();
        info.appId = part.getName();
        info.path = part.getPath();
        info.connectors.add(connector);
        return info;
    }
}
