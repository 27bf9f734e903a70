package io.ferrymq.container.app;

import java.lang.management.ManagementFactory;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** The MBean of the one bean that listens on a destination, as a console sees it. */
public record Monitor(String destination) {
    private static final MBeanServer JMX = ManagementFactory.getPlatformMBeanServer();

    public Object get(String attribute) throws JMException {
        return JMX.getAttribute(name(), attribute);
    }

    public void set(String attribute, Object value) throws JMException {
        JMX.setAttribute(name(), new Attribute(attribute, value));
    }

    public void call(String operation) throws JMException {
        JMX.invoke(name(), operation, null, null);
    }

    public void await(String attribute, Object expected) {
        Patience.await().until(() -> get(attribute), expected::equals);
    }

    private ObjectName name() throws JMException {
        ObjectName pattern =
                new ObjectName("io.ferrymq:type=MessageDrivenBean,destination=" + ObjectName.quote(destination) + ",*");
        return JMX.queryNames(pattern, null).iterator().next();
    }
}
