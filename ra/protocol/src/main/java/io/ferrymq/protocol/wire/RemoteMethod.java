package io.ferrymq.protocol.wire;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.ReadOnly;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.support.Text;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An abstract method of {@link Administration}, as it crosses the wire in a {@link Command.Administer}. Immutable. */
public final class RemoteMethod {
    private static final Map<String, RemoteMethod> BY_NAME = Stream.of(Administration.class.getMethods())
            .filter(method -> Modifier.isAbstract(method.getModifiers()))
            .collect(Collectors.toUnmodifiableMap(Method::getName, RemoteMethod::new));

    /** A call whose arguments have been read. It returns the encoded result. */
    public interface Invocation {
        ByteBuffer runOn(Administration target) throws BrokerException;
    }

    private final Method method;
    private final List<Shapes.Shape> parameters;
    private final Shapes.Shape result;

    private RemoteMethod(Method method) {
        this.method = method;
        parameters =
                Stream.of(method.getAnnotatedParameterTypes()).map(Shapes::of).toList();
        result = Shapes.of(method.getAnnotatedReturnType());
    }

    /** Refuses a name that only a later version knows. */
    public static RemoteMethod named(String name) throws BrokerException {
        RemoteMethod found = BY_NAME.get(name);
        if (found == null) {
            throw new BrokerException(
                    BrokerException.Reason.NOT_ALLOWED,
                    "The broker has no operation " + Text.quote(name) + ". Use the ferry.jar of its own version.");
        }
        return found;
    }

    public boolean isReadOnly() {
        return method.isAnnotationPresent(ReadOnly.class);
    }

    public Command.Administer command(@Nullable Object... arguments) {
        ByteWriter out = new ByteWriter(64);
        for (int i = 0; i < parameters.size(); i++) {
            parameters.get(i).writer().accept(out, arguments[i]);
        }
        return new Command.Administer(method.getName(), out.view());
    }

    public @Nullable Object readResult(ByteBuffer encoded) throws ProtocolException {
        return ProtocolException.decoding(
                        encoded, in -> Optional.ofNullable(result.reader().apply(in)))
                .orElse(null);
    }

    public Invocation readArguments(ByteBuffer encoded) throws ProtocolException {
        @Nullable
        Object[] arguments = ProtocolException.decoding(encoded.duplicate(), in -> Shapes.readAll(parameters, in));
        return target -> {
            ByteWriter out = new ByteWriter(256);
            result.writer().accept(out, invoke(target, arguments));
            return out.view();
        };
    }

    private @Nullable Object invoke(Administration target, @Nullable Object[] arguments) throws BrokerException {
        try {
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof BrokerException refusal) {
                throw refusal;
            }
            throw new IllegalStateException("The operation " + method.getName() + " failed", e);
        }
    }
}
