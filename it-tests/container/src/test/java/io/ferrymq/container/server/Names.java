package io.ferrymq.container.server;

/** What each {@link Server} gives to applications. This class is deployed with them. */
public final class Names {
    public static final String ADAPTER = "ferry";
    public static final String ADAPTER_INSIDE = "#ferry";
    /** WildFly needs these in a destination's definition, and the destination's name among its properties. */
    public static final String QUEUE_CLASS = "io.ferrymq.jms.destination.FerryQueue";

    public static final String TOPIC_CLASS = "io.ferrymq.jms.destination.FerryTopic";

    /** TomEE needs this in a connection factory's definition. */
    public static final String FACTORY_CLASS = "io.ferrymq.ra.outbound.FerryManagedConnectionFactory";

    public static final String XA_FACTORY = "jms/xa";
    public static final String LOCAL_FACTORY = "jms/local";
    public static final String UNTRANSACTED_FACTORY = "jms/untransacted";
    public static final String XA_DATABASE = "jdbc/xa";
    /** The most connections in each factory's pool. */
    public static final int POOL_SIZE = 32;

    /** The system property with the JNDI name of the transaction manager, or the class of its factory. */
    public static final String TRANSACTION_MANAGER_PROPERTY = "suite.transactionManager";
    /** The system property, if there is one, with what a lookup of a server's resource must begin with. */
    public static final String RESOURCE_PREFIX_PROPERTY = "suite.resourcePrefix";
    /** The most endpoints that the server gives one bean. */
    public static final int ENDPOINT_CAP = 32;
    /** The system property with the embedded broker's directory. */
    public static final String DATA_DIRECTORY_PROPERTY = "suite.dataDirectory";

    /** The tag of tests that need the broker to run inside the server. */
    public static final String EMBEDDED_BROKER = "embedded-broker";
    /** The tag of tests that need the broker to run in a process of its own. */
    public static final String REMOTE_BROKER = "remote-broker";

    private Names() {}

    /** Tells Ferry's threads from the server's, though TomEE names its workers after the adapter. */
    public static boolean isFerrysThread(String name) {
        return name.startsWith("ferry-") && !name.startsWith("ferry-worker-");
    }
}
