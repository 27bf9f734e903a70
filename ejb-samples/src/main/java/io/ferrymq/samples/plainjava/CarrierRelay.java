package io.ferrymq.samples.plainjava;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.io.IOException;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/**
 * Passes labels to a carrier that cannot join a transaction, and acknowledges each only once the carrier has it. None
 * is lost, but a crash between the two passes one again, so the message's ID goes along for the carrier to notice that.
 */
public final class CarrierRelay {
    private static final long WAIT_MILLIS = 1000;
    private static final long RETRY_DELAY_MILLIS = 500;

    private CarrierRelay() {}

    public static void main(String[] arguments) throws NamingException, InterruptedException {
        ConnectionFactory factory = InitialContext.doLookup("ConnectionFactory");
        Queue labels = InitialContext.doLookup("jms/labels");
        var carrier = new Carrier();

        try (JMSContext jms = factory.createContext(JMSContext.CLIENT_ACKNOWLEDGE)) {
            JMSConsumer consumer = jms.createConsumer(labels, "JMSType = 'label'");
            Message label;
            while ((label = consumer.receive(WAIT_MILLIS)) != null) {
                try {
                    carrier.book(label.getJMSMessageID(), label.getBody(byte[].class));
                    label.acknowledge();
                } catch (IOException e) {
                    System.out.println("Attempt " + label.getIntProperty("JMSXDeliveryCount") + ": " + e.getMessage());
                    Thread.sleep(RETRY_DELAY_MILLIS);
                    // Without this, the next acknowledge() would also cover the label that failed.
                    jms.recover();
                }
            }
        } catch (JMSException | JMSRuntimeException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }
}
