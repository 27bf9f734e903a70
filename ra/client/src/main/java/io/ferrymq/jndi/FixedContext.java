package io.ferrymq.jndi;

import io.ferrymq.protocol.support.Text;
import java.util.ArrayList;
import java.util.Hashtable;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.naming.Binding;
import javax.naming.CompositeName;
import javax.naming.Context;
import javax.naming.Name;
import javax.naming.NameClassPair;
import javax.naming.NameNotFoundException;
import javax.naming.NameParser;
import javax.naming.NamingEnumeration;
import javax.naming.NamingException;
import javax.naming.OperationNotSupportedException;
import org.jspecify.annotations.Nullable;

/** A context whose bindings never change. A name such as {@code jms/orders} makes {@code jms} a subcontext. */
@SuppressWarnings("JdkObsolete") // JNDI's interfaces ask for a Hashtable and an Enumeration.
final class FixedContext implements Context {
    private final Map<String, Object> bindings;
    private final Hashtable<Object, Object> environment;

    FixedContext(Map<String, Object> bindings, Hashtable<Object, Object> environment) {
        this.bindings = bindings;
        this.environment = environment;
    }

    @Override
    public Object lookup(String name) throws NamingException {
        Object bound = bindings.get(name);
        return bound != null ? bound : subcontext(name);
    }

    @Override
    public NamingEnumeration<NameClassPair> list(String name) throws NamingException {
        return new Listing<>(children(name));
    }

    @Override
    public NamingEnumeration<Binding> listBindings(String name) throws NamingException {
        return new Listing<>(children(name));
    }

    @Override
    public NameParser getNameParser(String name) {
        return CompositeName::new;
    }

    @Override
    public String composeName(String name, String prefix) {
        return prefix.isEmpty() ? name : prefix + "/" + name;
    }

    @Override
    public Name composeName(Name name, Name prefix) throws NamingException {
        return ((Name) prefix.clone()).addAll(name);
    }

    @Override
    public @Nullable Object addToEnvironment(String property, Object value) {
        return environment.put(property, value);
    }

    @Override
    public @Nullable Object removeFromEnvironment(String property) {
        return environment.remove(property);
    }

    @Override
    public Hashtable<?, ?> getEnvironment() {
        return new Hashtable<>(environment);
    }

    @Override
    public String getNameInNamespace() {
        return "";
    }

    /** What has been looked up stays usable. */
    @Override
    public void close() {}

    @Override
    public Object lookup(Name name) throws NamingException {
        return lookup(name.toString());
    }

    @Override
    public Object lookupLink(String name) throws NamingException {
        return lookup(name);
    }

    @Override
    public Object lookupLink(Name name) throws NamingException {
        return lookup(name);
    }

    @Override
    public NamingEnumeration<NameClassPair> list(Name name) throws NamingException {
        return list(name.toString());
    }

    @Override
    public NamingEnumeration<Binding> listBindings(Name name) throws NamingException {
        return listBindings(name.toString());
    }

    @Override
    public NameParser getNameParser(Name name) {
        return getNameParser(name.toString());
    }

    @Override
    public void bind(String name, Object object) throws NamingException {
        throw readOnly();
    }

    @Override
    public void bind(Name name, Object object) throws NamingException {
        throw readOnly();
    }

    @Override
    public void rebind(String name, Object object) throws NamingException {
        throw readOnly();
    }

    @Override
    public void rebind(Name name, Object object) throws NamingException {
        throw readOnly();
    }

    @Override
    public void unbind(String name) throws NamingException {
        throw readOnly();
    }

    @Override
    public void unbind(Name name) throws NamingException {
        throw readOnly();
    }

    @Override
    public void rename(String name, String newName) throws NamingException {
        throw readOnly();
    }

    @Override
    public void rename(Name name, Name newName) throws NamingException {
        throw readOnly();
    }

    @Override
    public Context createSubcontext(String name) throws NamingException {
        throw readOnly();
    }

    @Override
    public Context createSubcontext(Name name) throws NamingException {
        throw readOnly();
    }

    @Override
    public void destroySubcontext(String name) throws NamingException {
        throw readOnly();
    }

    @Override
    public void destroySubcontext(Name name) throws NamingException {
        throw readOnly();
    }

    private FixedContext subcontext(String name) throws NamingException {
        String prefix = name.isEmpty() ? "" : name + "/";
        Map<String, Object> below = new TreeMap<>();
        bindings.forEach((full, bound) -> {
            if (full.startsWith(prefix)) {
                below.put(full.substring(prefix.length()), bound);
            }
        });
        if (below.isEmpty() && !name.isEmpty()) {
            throw new NameNotFoundException(
                    Text.quote(name) + " is not bound. Add connectionFactory.NAME, queue.NAME or"
                            + " topic.NAME to jndi.properties. The names there are " + bindings.keySet() + ".");
        }
        return new FixedContext(below, new Hashtable<>(environment));
    }

    private List<Binding> children(String name) throws NamingException {
        FixedContext parent = subcontext(name);
        List<Binding> children = new ArrayList<>();
        for (String child : parent.bindings.keySet().stream()
                .map(full -> full.split("/", 2)[0])
                .distinct()
                .toList()) {
            children.add(new Binding(child, parent.lookup(child)));
        }
        return children;
    }

    private static NamingException readOnly() {
        return new OperationNotSupportedException("This context is read-only. Its names come from jndi.properties.");
    }

    private static final class Listing<T> implements NamingEnumeration<T> {
        private final Iterator<? extends T> items;

        Listing(List<? extends T> items) {
            this.items = items.iterator();
        }

        @Override
        public boolean hasMore() {
            return items.hasNext();
        }

        @Override
        public T next() {
            return items.next();
        }

        @Override
        public boolean hasMoreElements() {
            return hasMore();
        }

        @Override
        public T nextElement() {
            return next();
        }

        @Override
        public void close() {}
    }
}
