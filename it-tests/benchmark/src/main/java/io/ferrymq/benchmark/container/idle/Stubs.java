package io.ferrymq.benchmark.container.idle;

import io.ferrymq.benchmark.container.idle.IdleConnection.Handle;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The few methods of the Messaging API that the benchmark's beans call. Each stub belongs to one thread at a time. */
final class Stubs {
    /** Stands for the methods of one interface, by their names. */
    @FunctionalInterface
    private interface Answers {
        @Nullable
        Object to(String method, Object[] arguments) throws Exception;
    }

    private static final Session SESSION = stub(Session.class, (method, arguments) -> switch (method) {
        case "createBytesMessage" -> message(new byte[0]);
        case "createProducer" -> producer(payloadsOf(arguments[0]));
        case "createConsumer" -> consumer(payloadsOf(arguments[0]));
        default -> throw unsupported(method);
    });

    private Stubs() {}

    static ConnectionFactory factory(Callable<Handle> pool) {
        return stub(ConnectionFactory.class, (method, arguments) -> connection(pool.call()));
    }

    static BytesMessage message(byte[] payload) {
        byte[][] body = {payload};
        return stub(BytesMessage.class, (method, arguments) -> switch (method) {
            case "writeBytes" -> {
                body[0] = (byte[]) arguments[0];
                yield null;
            }
            case "getBodyLength" -> (long) body[0].length;
            case "getBody" -> body[0];
            case "readBytes" -> {
                System.arraycopy(body[0], 0, arguments[0], 0, body[0].length);
                yield body[0].length;
            }
            default -> throw unsupported(method);
        });
    }

    private static Connection connection(Handle handle) {
        return stub(Connection.class, (method, arguments) -> switch (method) {
            case "createSession" -> SESSION;
            case "start" -> null;
            case "close" -> {
                handle.close();
                yield null;
            }
            default -> throw unsupported(method);
        });
    }

    private static MessageProducer producer(Queue<byte[]> payloads) {
        return stub(MessageProducer.class, (method, arguments) -> switch (method) {
            case "send" -> payloads.add(((Message) arguments[0]).getBody(byte[].class));
            default -> throw unsupported(method);
        });
    }

    private static MessageConsumer consumer(Queue<byte[]> payloads) {
        return stub(MessageConsumer.class, (method, arguments) -> switch (method) {
            case "receive" ->
                Optional.ofNullable(payloads.poll()).map(Stubs::message).orElse(null);
            default -> throw unsupported(method);
        });
    }

    private static Queue<byte[]> payloadsOf(Object queue) {
        return IdleQueue.named(((IdleQueue) queue).getQueueName());
    }

    private static <T> T stub(Class<T> api, Answers answers) {
        InvocationHandler handler = (stub, method, arguments) -> method.getDeclaringClass() == Object.class
                ? method.invoke(answers, arguments)
                : answers.to(method.getName(), arguments);
        return api.cast(Proxy.newProxyInstance(Stubs.class.getClassLoader(), new Class<?>[] {api}, handler));
    }

    private static UnsupportedOperationException unsupported(String method) {
        return new UnsupportedOperationException("The adapter that does nothing has no " + method);
    }
}
