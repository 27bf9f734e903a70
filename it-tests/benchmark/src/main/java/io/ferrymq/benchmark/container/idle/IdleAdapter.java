package io.ferrymq.benchmark.container.idle;

import jakarta.jms.MessageListener;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.UnavailableException;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import javax.transaction.xa.XAResource;

/** Feeds a bean from an {@link IdleQueue}, with one thread for each session. One bean is active at a time. */
public final class IdleAdapter implements ResourceAdapter {
    private static final int POLL_MILLIS = 20;

    private final List<Thread> sessions = new ArrayList<>();
    private volatile boolean active;

    @Override
    public void start(BootstrapContext context) {}

    @Override
    public void stop() {}

    @Override
    public synchronized void endpointActivation(MessageEndpointFactory endpoints, ActivationSpec spec) {
        IdleActivation activation = (IdleActivation) spec;
        active = true;
        for (int session = 0; session < activation.getSessions(); session++) {
            Thread thread = new Thread(() -> deliver(endpoints, IdleQueue.named(activation.getDestination())));
            sessions.add(thread);
            thread.start();
        }
    }

    @Override
    public synchronized void endpointDeactivation(MessageEndpointFactory endpoints, ActivationSpec spec) {
        active = false;
        try {
            for (Thread session : sessions) {
                session.join();
            }
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
        sessions.clear();
    }

    @Override
    public XAResource[] getXAResources(ActivationSpec[] specs) {
        return new XAResource[0];
    }

    private void deliver(MessageEndpointFactory endpoints, Queue<byte[]> payloads) {
        try {
            MessageEndpoint endpoint = endpoints.createEndpoint(new IdleResource());
            while (active) {
                byte[] payload = payloads.poll();
                if (payload == null) {
                    Thread.sleep(POLL_MILLIS);
                } else {
                    ((MessageListener) endpoint).onMessage(Stubs.message(payload));
                }
            }
            endpoint.release();
        } catch (UnavailableException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
