package io.ferrymq.benchmark.container;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.peers.ActiveMqBroker;
import io.ferrymq.benchmark.peers.ArtemisBroker;
import io.ferrymq.benchmark.peers.Tuning;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * An installed resource adapter, and all that sets it apart from the others.
 *
 * @param queueNameProperty the property of a queue's admin object that holds its name in the broker
 * @param sessionsProperty the activation property that holds the number of sessions
 * @param activationProperties any further ones
 */
record Adapter(
        String name,
        String queueNameProperty,
        String sessionsProperty,
        Map<String, String> activationProperties,
        Map<String, String> factoryProperties) {
    static final Adapter FERRY = new Adapter("ferry", "name", "maxSessions", Map.of(), Map.of());

    /** With the default window of 1 MiB, a few sessions take the whole queue. */
    static final Map<String, String> SMALL_ARTEMIS_WINDOW = Map.of("consumerWindowSize", "32768");

    @FunctionalInterface
    interface Installer {
        Adapter installIn(Server server) throws Exception;
    }

    static Adapter idle(Server server) {
        server.deployAdapter("idle", Archives.rar("idle"), Map.of());
        return new Adapter("idle", "name", "sessions", Map.of(), Map.of());
    }

    static Adapter ferry(Server server, Path rar, Map<String, String> settings) {
        Map<String, String> properties = new HashMap<>(settings);
        properties.put(
                "dataDirectory", ChildJvm.dataDirectory().resolve("ferry").toString());
        server.deployAdapter("ferry", rar, properties);
        return FERRY;
    }

    static Adapter artemis(Server server, Tuning tuning) throws Exception {
        ArtemisBroker.start(ChildJvm.dataDirectory().resolve("artemis"), tuning);
        server.deployAdapter("artemis", Archives.rar("artemis"), Map.of());
        Map<String, String> activation = new HashMap<>(Map.of("useJNDI", "false"));
        Map<String, String> factory = new HashMap<>();
        if (tuning == Tuning.TUNED) {
            activation.putAll(SMALL_ARTEMIS_WINDOW);
            factory.put("cacheDestinations", "true");
        }
        return new Adapter("artemis", "Address", "maxSession", activation, factory);
    }

    static Adapter activeMq(Server server, Tuning tuning) throws Exception {
        ActiveMqBroker.start(ChildJvm.dataDirectory().resolve("activemq"), tuning);
        String url = "vm://localhost?create=false"
                + (tuning == Tuning.TUNED ? "&jms.copyMessageOnSend=false&jms.watchTopicAdvisories=false" : "");
        server.deployAdapter("activemq", Archives.rar("activemq"), Map.of("ServerUrl", url));
        return new Adapter("activemq", "PhysicalName", "maxSessions", Map.of(), Map.of());
    }

    /** Payara has this adapter built in, and starts it at its first use. */
    static Adapter openMq(Server server, boolean syncs) throws Exception {
        server.enableOpenMq(Map.of(
                "imq.persist.file.sync.enabled", String.valueOf(syncs),
                // Neither limit bears on a timed transaction; they would refuse a backlog and a batch.
                "imq.autocreate.destination.maxNumMsgs", "-1",
                "imq.transaction.consumer.maxNumMsgs", "1000"));
        return new Adapter("jmsra", "Name", "endpointPoolMaxSize", Map.of(), Map.of());
    }

    Map<String, String> activation(String queue, Row row) {
        Map<String, String> properties = new HashMap<>(activationProperties);
        properties.put("destination", queue);
        properties.put("destinationType", "jakarta.jms.Queue");
        properties.put(sessionsProperty, String.valueOf(row.concurrency()));
        row.selector().ifPresent(selector -> properties.put("messageSelector", selector));
        return properties;
    }
}
