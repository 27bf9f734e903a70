package io.ferrymq.samples;

import jakarta.ejb.Singleton;
import jakarta.jms.JMSConnectionFactoryDefinition;

/** Defines the connection factory of every sample. It is a bean because servers look for definitions on components. */
@Singleton
@JMSConnectionFactoryDefinition(name = Ferry.CONNECTION_FACTORY, resourceAdapter = Ferry.ADAPTER)
public class Ferry {
    /** The {@code ferry.rar} inside this EAR. One that is deployed on its own is named {@code ferry}. */
    public static final String ADAPTER = "#ferry";

    public static final String CONNECTION_FACTORY = "java:app/jms/ferry";
}
