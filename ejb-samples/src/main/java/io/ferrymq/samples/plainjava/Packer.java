package io.ferrymq.samples.plainjava;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Queue;
import java.util.ArrayList;
import java.util.List;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/**
 * Packs parcels into crates, in a local transaction: three receipts and the send of one label commit together. Parcels
 * that do not fill a crate go back on their queue, as they would if this program were killed.
 */
public final class Packer {
    private static final int CRATE_SIZE = 3;
    private static final long WAIT_MILLIS = 1000;

    private Packer() {}

    public static void main(String[] arguments) throws NamingException {
        ConnectionFactory factory = InitialContext.doLookup("ConnectionFactory");
        Queue parcels = InitialContext.doLookup("jms/parcels");
        Queue labels = InitialContext.doLookup("jms/labels");

        try (JMSContext jms = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            // Only a bean's failures end in a dead letter. Here, a message of another kind would block every run.
            JMSConsumer consumer = jms.createConsumer(parcels, "JMSType = 'parcel'");
            List<String> crate = new ArrayList<>();
            Parcel parcel;
            while ((parcel = consumer.receiveBody(Parcel.class, WAIT_MILLIS)) != null) {
                crate.add(parcel.destination());
                if (crate.size() == CRATE_SIZE) {
                    String label = String.join(" / ", crate);
                    jms.createProducer().setJMSType("label").send(labels, label.getBytes(UTF_8));
                    jms.commit();
                    System.out.println("Committed a crate: " + label);
                    crate.clear();
                }
            }
            jms.rollback();
            System.out.println("Rolled back, as too few for a crate: " + crate);
        } catch (JMSRuntimeException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }
}
