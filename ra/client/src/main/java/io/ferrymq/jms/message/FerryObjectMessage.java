package io.ferrymq.jms.message;

import io.ferrymq.protocol.message.BodyType;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.ObjectMessage;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A message whose body is a serialized object, or no bytes for null. Each read makes a new copy of the object. */
final class FerryObjectMessage extends FerryMessage implements ObjectMessage {
    private final ObjectPolicy policy;
    private @Nullable ObjectSnapshot snapshot;

    FerryObjectMessage(ObjectPolicy policy) {
        this.policy = policy;
    }

    @Override
    public void setObject(@Nullable Serializable object) throws JMSException {
        checkBodyWritable();
        snapshot = object == null ? null : ObjectSnapshot.of(object);
    }

    @Override
    public @Nullable Serializable getObject() throws JMSException {
        return getBody(Serializable.class);
    }

    @Override
    public void clearBody() {
        super.clearBody();
        snapshot = null;
    }

    @Override
    public <T> @Nullable T getBody(Class<T> type) throws JMSException {
        Object object = deserialize(type);
        if (object != null && !type.isInstance(object)) {
            throw notAssignable(object.getClass().getTypeName(), type);
        }
        return type.cast(object);
    }

    @Override
    boolean bodyFits(Class<?> type) {
        try {
            Object object = deserialize(type);
            return object == null || type.isInstance(object);
        } catch (MessageFormatException unreadable) {
            return false;
        }
    }

    @Override
    BodyType bodyType() {
        return BodyType.OBJECT;
    }

    @Override
    ByteBuffer encodeWrittenBody() {
        return snapshot == null ? super.encodeWrittenBody() : snapshot.bytes();
    }

    private @Nullable Object deserialize(Class<?> wanted) throws MessageFormatException {
        if (snapshot != null) {
            return snapshot.restore();
        }
        ByteBuffer body = encodedBody();
        return body.hasRemaining() ? GuardedObjectInput.read(body, policy.forBody(wanted)) : null;
    }
}
