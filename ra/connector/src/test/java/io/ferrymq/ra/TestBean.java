package io.ferrymq.ra;

import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.UnavailableException;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;

/** A bean with container-managed transactions, in a container that can be told to go wrong. */
final class TestBean implements MessageEndpointFactory {
    enum Fault {
        NO_ENDPOINT_IS_AVAILABLE,
        BEFORE_DELIVERY_THROWS,
        ENLISTMENT_FAILS_IN_SILENCE
    }

    interface Body {
        void run(TestTransaction transaction) throws Exception;
    }

    /** Each call's text and attempt, as in {@code order#2}. */
    final List<String> calls = new CopyOnWriteArrayList<>();

    final AtomicInteger faults = new AtomicInteger();
    final AtomicInteger endpointsInUse = new AtomicInteger();
    /** Null while the container works. */
    volatile Fault fault;

    volatile Body body = transaction -> {};

    /** The texts whose transactions it rolls back. */
    volatile Predicate<String> rejected = text -> false;

    @Override
    public MessageEndpoint createEndpoint(XAResource resource) throws UnavailableException {
        if (strikes(Fault.NO_ENDPOINT_IS_AVAILABLE)) {
            throw new UnavailableException("All endpoints are in use.");
        }
        endpointsInUse.incrementAndGet();
        return new Endpoint(resource);
    }

    @Override
    public MessageEndpoint createEndpoint(XAResource resource, long timeoutMillis) throws UnavailableException {
        return createEndpoint(resource);
    }

    @Override
    public boolean isDeliveryTransacted(Method method) {
        return true;
    }

    @Override
    public String getActivationName() {
        return "bean";
    }

    @Override
    public Class<?> getEndpointClass() {
        return TestBean.class;
    }

    private boolean strikes(Fault candidate) {
        boolean strikes = fault == candidate;
        if (strikes) {
            faults.incrementAndGet();
        }
        return strikes;
    }

    private final class Endpoint implements MessageEndpoint, MessageListener {
        private final XAResource resource;
        private TestTransaction transaction;

        Endpoint(XAResource resource) {
            this.resource = resource;
        }

        @Override
        public void beforeDelivery(Method method) throws ResourceException {
            if (strikes(Fault.BEFORE_DELIVERY_THROWS)) {
                throw new ResourceException("The container is not ready.");
            }
            transaction = new TestTransaction();
            try {
                if (!strikes(Fault.ENLISTMENT_FAILS_IN_SILENCE)) {
                    transaction.enlist(resource);
                }
            } catch (XAException e) {
                throw new ResourceException(e);
            }
        }

        @Override
        public void onMessage(Message message) {
            try {
                calls.add(message.getBody(String.class) + "#" + message.getIntProperty("JMSXDeliveryCount"));
                if (rejected.test(message.getBody(String.class))) {
                    transaction.rollback();
                }
                body.run(transaction);
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public void afterDelivery() throws ResourceException {
            try {
                transaction.commit();
            } catch (XAException e) {
                throw new ResourceException(e);
            }
        }

        @Override
        public void release() {
            endpointsInUse.decrementAndGet();
        }
    }
}
