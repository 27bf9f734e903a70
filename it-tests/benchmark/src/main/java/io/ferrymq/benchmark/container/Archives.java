package io.ferrymq.benchmark.container;

import static java.util.stream.Collectors.joining;

import io.ferrymq.benchmark.ChildJvm;
import java.nio.file.Path;
import java.util.Map;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.JavaArchive;

/** Builds what the benchmark deploys. The server scans these archives, but loads the classes from its class path. */
final class Archives {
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
        JavaArchive rar = ShrinkWrap.create(JavaArchive.class)
                .addAsManifestResource(Archives.class.getPackage(), name + "-ra.xml", "ra.xml");
        return export(rar, name + ".rar");
    }

    static Path sessionBeans(String name, Class<?>... beans) {
        return export(ShrinkWrap.create(JavaArchive.class).addClasses(beans), name + ".jar");
    }

    static Path messageDrivenBean(Class<?> bean, int instances, String adapter, Map<String, String> activation) {
        String properties = activation.entrySet().stream()
                .map(property -> ACTIVATION_PROPERTY.formatted(property.getKey(), property.getValue()))
                .collect(joining());
        String name = bean.getSimpleName();
        JavaArchive jar = ShrinkWrap.create(JavaArchive.class)
                .addClass(bean)
                .addAsManifestResource(new StringAsset(STANDARD_DESCRIPTOR.formatted(name, properties)), "ejb-jar.xml")
                .addAsManifestResource(
                        new StringAsset(PAYARA_DESCRIPTOR.formatted(name, instances, adapter)),
                        "glassfish-ejb-jar.xml");
        return export(jar, name + ".jar");
    }

    private static Path export(JavaArchive archive, String fileName) {
        Path file = ChildJvm.dataDirectory().resolve(fileName);
        archive.as(ZipExporter.class).exportTo(file.toFile(), /* overwrite= */ true);
        return file;
    }
}
