package io.ferrymq.server.stomp;

import java.util.Set;

/** The names of the headers that more than one kind of frame has. Those of a message are ActiveMQ's. */
final class Headers {
    static final String RECEIPT = "receipt";
    static final String RECEIPT_ID = "receipt-id";
    static final String DESTINATION = "destination";
    static final String CONTENT_LENGTH = "content-length";
    static final String CONTENT_TYPE = "content-type";
    static final String TRANSACTION = "transaction";
    static final String MESSAGE_ID = "message-id";
    static final String SUBSCRIPTION = "subscription";
    static final String ID = "id";
    static final String ACK = "ack";
    static final String BROWSER = "browser";
    static final String PERSISTENT = "persistent";
    static final String PRIORITY = "priority";
    static final String EXPIRES = "expires";
    static final String TIMESTAMP = "timestamp";
    static final String REDELIVERED = "redelivered";
    static final String DELIVERY_COUNT = "JMSXDeliveryCount";
    static final String CORRELATION_ID = "correlation-id";
    static final String TYPE = "type";
    static final String REPLY_TO = "reply-to";
    static final String TEXT_OR_BYTES = "amq-msg-type";
    static final String BODY_TYPE = "ferry-body-type";

    /** No property comes from one of these or becomes one, so that no sender can pass itself off as the broker. */
    static final Set<String> OF_THE_PROTOCOL = Set.of(
            RECEIPT,
            DESTINATION,
            CONTENT_LENGTH,
            TRANSACTION,
            MESSAGE_ID,
            SUBSCRIPTION,
            ACK,
            PERSISTENT,
            PRIORITY,
            EXPIRES,
            TIMESTAMP,
            REDELIVERED,
            DELIVERY_COUNT,
            TEXT_OR_BYTES,
            BODY_TYPE);

    private Headers() {}
}
