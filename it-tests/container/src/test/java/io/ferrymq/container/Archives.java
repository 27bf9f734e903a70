package io.ferrymq.container;

import static java.util.stream.Collectors.joining;

import io.ferrymq.container.app.Post;
import io.ferrymq.container.desk.DeskServlet;
import io.ferrymq.container.relays.BundledRelay;
import io.ferrymq.container.relays.Relay;
import io.ferrymq.container.server.Names;
import io.ferrymq.container.server.Suite;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.EmptyAsset;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Builds standard applications, each with the {@code app} package and an {@code ejb-jar.xml} for the given beans. */
final class Archives {
    private Archives() {}

    static WebArchive war(String name, DeclaredBean... beans) {
        WebArchive war = ShrinkWrap.create(WebArchive.class, name + ".war")
                .addPackage(Post.class.getPackage())
                .addClasses(Names.class, Relay.class, DeclaredBean.class);
        Stream.of(beans).forEach(bean -> war.addClass(bean.type()));
        return beans.length == 0 ? war : war.addAsWebInfResource(descriptor(beans), "ejb-jar.xml");
    }

    /** A message-driven bean alone does not make an archive one of CDI's, on every server. */
    static WebArchive withCdi(WebArchive war) {
        return war.addAsWebInfResource(EmptyAsset.INSTANCE, "beans.xml");
    }

    static JavaArchive ejbJar(String name, DeclaredBean bean) {
        return ShrinkWrap.create(JavaArchive.class, name + ".jar")
                .addPackage(Post.class.getPackage())
                .addClasses(Names.class, Relay.class, bean.type())
                .addAsManifestResource(descriptor(bean), "ejb-jar.xml");
    }

    /** Returns an application with {@code ferry.rar}, a bean that uses it, and a desk at {@code /<name>/}. */
    static EnterpriseArchive earWithAdapter(String name) {
        return earWithAdapter(war(name).addClasses(DeskServlet.class, BundledRelay.class));
    }

    static EnterpriseArchive earWithAdapter(WebArchive war) {
        return ShrinkWrap.create(EnterpriseArchive.class, war.getName().replace(".war", ".ear"))
                .addAsModule(Suite.RAR.toFile())
                .addAsModule(war);
    }

    private static StringAsset descriptor(DeclaredBean... beans) {
        return new StringAsset(
                """
                <ejb-jar xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0">
                  <enterprise-beans>%s</enterprise-beans>
                </ejb-jar>
                """.formatted(Stream.of(beans).map(DeclaredBean::toXml).collect(joining())));
    }
}
