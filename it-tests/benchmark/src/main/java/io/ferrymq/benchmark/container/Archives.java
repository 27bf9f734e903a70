package io.ferrymq.benchmark.container;

import static java.util.stream.Collectors.joining;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.container.beans.BatchBean;
import io.ferrymq.benchmark.container.beans.ContextSenderBean;
import io.ferrymq.benchmark.container.beans.SessionSenderBean;
import java.nio.file.Path;
import java.util.List;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.JavaArchive;

/** Builds what the benchmark deploys. The server scans these archives, but loads the classes from its class path. */
final class Archives {
    static final List<Class<?>> SESSION_BEANS =
            List.of(BatchBean.class, ContextSenderBean.class, SessionSenderBean.class);

    private static final String STANDARD_DESCRIPTOR = """
            <ejb-jar xmlns="https://jakarta.ee/xml/ns/jakartaee" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
                     xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/ejb-jar_4_0.xsd"
                     version="4.0">
              <enterprise-beans><message-driven>
                <ejb-name>%s</ejb-name>
                <activation-config>%s</activation-config>
              </message-driven></enterprise-beans>
            </ejb-jar>
            """;

    /** OpenMQ takes its number of sessions from the pool's size. With a steady size, Payara would churn instances. */
    private static final String PAYARA_DESCRIPTOR = """
            <!DOCTYPE glassfish-ejb-jar PUBLIC "-//GlassFish.org//DTD GlassFish Application Server 3.1 EJB 3.1//EN"
                "http://glassfish.org/dtds/glassfish-ejb-jar_3_1-1.dtd">
            <glassfish-ejb-jar><enterprise-beans><ejb>
              <ejb-name>%s</ejb-name>
              <bean-pool>
                <resize-quantity>1</resize-quantity>
                <max-pool-size>%d</max-pool-size>
              </bean-pool>
              <mdb-resource-adapter><resource-adapter-mid>%s</resource-adapter-mid></mdb-resource-adapter>
            </ejb></enterprise-beans></glassfish-ejb-jar>
            """;

    private static final String ACTIVATION_PROPERTY = """
            <activation-config-property>
              <activation-config-property-name>%s</activation-config-property-name>
              <activation-config-property-value>%s</activation-config-property-value>
            </activation-config-property>
            """;

    private Archives() {}

    /** Neither Apache adapter is published as a rar with a broker inside; a descriptor is all that they need here. */
    static Path rar(String name) {
        JavaArchive rar = ShrinkWrap.create(JavaArchive.class, name + ".jar")
                .addAsManifestResource(Archives.class.getPackage(), name + "-ra.xml", "ra.xml");
        return exportAs(rar, ChildJvm.dataDirectory().resolve(name + ".rar"));
    }

    static JavaArchive sessionBeans() {
        return ShrinkWrap.create(JavaArchive.class, Loads.SESSION_BEANS + ".jar")
                .addClasses(SESSION_BEANS.toArray(Class<?>[]::new));
    }

    static JavaArchive messageDrivenBean(Row row, Adapter adapter, String queue) {
        String properties = adapter.activation(queue, row).entrySet().stream()
                .map(property -> ACTIVATION_PROPERTY.formatted(property.getKey(), property.getValue()))
                .collect(joining());
        String name = row.bean().getSimpleName();
        return ShrinkWrap.create(JavaArchive.class, name + ".jar")
                .addClass(row.bean())
                .addAsManifestResource(new StringAsset(STANDARD_DESCRIPTOR.formatted(name, properties)), "ejb-jar.xml")
                .addAsManifestResource(
                        new StringAsset(PAYARA_DESCRIPTOR.formatted(name, row.concurrency(), adapter.name())),
                        "glassfish-ejb-jar.xml");
    }

    static Path export(JavaArchive archive, Path folder) {
        return exportAs(archive, folder.resolve(archive.getName()));
    }

    static Path exportAs(JavaArchive archive, Path file) {
        archive.as(ZipExporter.class).exportTo(file.toFile(), /* overwrite= */ true);
        return file;
    }
}
