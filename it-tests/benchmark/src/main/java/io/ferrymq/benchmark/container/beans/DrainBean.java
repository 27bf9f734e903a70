package io.ferrymq.benchmark.container.beans;

import jakarta.ejb.MessageDriven;
import jakarta.jms.MessageListener;

/** Only receives, in the container's transaction. */
@MessageDriven(messageListenerInterface = MessageListener.class)
public class DrainBean extends Receiver {}
