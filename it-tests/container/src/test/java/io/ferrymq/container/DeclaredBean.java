package io.ferrymq.container;

import static java.util.stream.Collectors.joining;

import io.ferrymq.api.BatchListener;
import io.ferrymq.container.app.Listener;
import jakarta.jms.MessageListener;
import java.util.LinkedHashMap;
import java.util.Map;

/** A message-driven bean in {@code ejb-jar.xml}. */
record DeclaredBean(String name, Class<?> type, Map<String, String> properties) {

    /** Returns a {@link Listener} with no activation property. */
    static DeclaredBean named(String name) {
        return new DeclaredBean(name, Listener.class, Map.of());
    }

    static DeclaredBean onQueue(String queue) {
        return named(queue).with("destination", queue);
    }

    static DeclaredBean onTopic(String topic) {
        return named(topic).with("destination", topic).with("destinationType", "jakarta.jms.Topic");
    }

    DeclaredBean called(String otherName) {
        return new DeclaredBean(otherName, type, properties);
    }

    DeclaredBean of(Class<?> otherType) {
        return new DeclaredBean(name, otherType, properties);
    }

    DeclaredBean with(String property, Object value) {
        Map<String, String> more = new LinkedHashMap<>(properties);
        more.put(property, value.toString());
        return new DeclaredBean(name, type, more);
    }

    String toXml() {
        Class<?> listener = BatchListener.class.isAssignableFrom(type) ? BatchListener.class : MessageListener.class;
        String config = properties.entrySet().stream().map(DeclaredBean::toXml).collect(joining());
        return """
                <message-driven>
                  <ejb-name>%s</ejb-name>
                  <ejb-class>%s</ejb-class>
                  <messaging-type>%s</messaging-type>
                  <transaction-type>Container</transaction-type>
                  <activation-config>%s</activation-config>
                </message-driven>
                """.formatted(name, type.getName(), listener.getName(), config);
    }

    private static String toXml(Map.Entry<String, String> property) {
        return """
                <activation-config-property>
                  <activation-config-property-name>%s</activation-config-property-name>
                  <activation-config-property-value><![CDATA[%s]]></activation-config-property-value>
                </activation-config-property>
                """.formatted(property.getKey(), property.getValue());
    }
}
