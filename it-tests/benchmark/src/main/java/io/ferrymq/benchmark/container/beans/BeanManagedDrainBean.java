package io.ferrymq.benchmark.container.beans;

import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.jms.MessageListener;

/** Only receives, in no transaction. */
@MessageDriven(messageListenerInterface = MessageListener.class)
@TransactionManagement(TransactionManagementType.BEAN)
public class BeanManagedDrainBean extends Receiver {}
