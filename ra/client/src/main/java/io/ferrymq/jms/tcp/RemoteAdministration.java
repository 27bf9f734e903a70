package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.ProtocolException;
import io.ferrymq.protocol.wire.RemoteMethod;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Makes each call of an {@link Administration} a request. The monitor keeps that to one at a time. */
final class RemoteAdministration implements InvocationHandler {
    private final Reconnector reconnector;

    private RemoteAdministration(Reconnector reconnector) {
        this.reconnector = reconnector;
    }

    static Administration over(Reconnector reconnector) {
        return (Administration) Proxy.newProxyInstance(
                Administration.class.getClassLoader(),
                new Class<?>[] {Administration.class},
                new RemoteAdministration(reconnector));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given) throws Throwable {
        Object[] arguments = given == null ? new Object[0] : given;
        if (method.isDefault()) {
            return InvocationHandler.invokeDefault(proxy, method, arguments);
        }
        if (method.getDeclaringClass() == Object.class) {
            return method.getName().equals("equals") ? proxy == arguments[0] : method.invoke(this);
        }
        RemoteMethod remote = RemoteMethod.named(method.getName());
        try {
            return remote.readResult(call(remote.command(arguments), remote.isReadOnly()));
        } catch (ProtocolException e) {
            throw new BrokerException(
                    BrokerException.Reason.UNAVAILABLE,
                    "The broker is of another version, or broken: " + e.getMessage(),
                    e);
        }
    }

    private synchronized ByteBuffer call(Command command, boolean repeatable) throws BrokerException {
        try {
            return repeatable ? reconnector.call(command) : reconnector.line().call(command);
        } catch (IOException lost) {
            throw new BrokerException(
                    BrokerException.Reason.OUTCOME_UNKNOWN,
                    "The connection to the broker was lost, so the change may or may not have been made."
                            + " Look before you try again.",
                    lost);
        }
    }
}
