package io.ferrymq.jms.message;

import org.jspecify.annotations.Nullable;

/**
 * Which classes the body of a received {@code ObjectMessage} may hold, and where they are loaded from.
 *
 * <p>It may hold the JDK's value types, and classes from the trusted packages and from the packages of the receiving
 * bean and of the type given to {@code getBody}. Classes are sought in the loader of that type, then in the thread's
 * context loader, then in the bean's.
 */
public final class ObjectPolicy {
    private final TrustedPackages trusted;
    private final @Nullable Class<?> beanClass;
    private final @Nullable Class<?> wantedType;

    public ObjectPolicy(TrustedPackages trusted) {
        this(trusted, null, null);
    }

    private ObjectPolicy(TrustedPackages trusted, @Nullable Class<?> beanClass, @Nullable Class<?> wantedType) {
        this.trusted = trusted;
        this.beanClass = beanClass;
        this.wantedType = wantedType;
    }

    /** Returns a policy that also trusts the bean's package, and falls back on its class loader. */
    public ObjectPolicy forBean(Class<?> beanClass) {
        return new ObjectPolicy(trusted, beanClass, wantedType);
    }

    /** Returns the policy for one read. Asking for a type of the JDK's, such as {@code Object}, adds no trust. */
    ObjectPolicy forBody(Class<?> wantedType) {
        return JdkTypes.contains(wantedType) ? this : new ObjectPolicy(trusted, beanClass, wantedType);
    }

    boolean allows(Class<?> type) {
        return JdkTypes.isValue(type)
                || sharesPackage(type, beanClass)
                || sharesPackage(type, wantedType)
                || trusted.includes(type.getPackageName());
    }

    /** Loads a class without initializing it, or returns null if none of the application's loaders has it. */
    @Nullable
    Class<?> find(String className) {
        Class<?> found = wantedType == null ? null : find(className, wantedType.getClassLoader());
        if (found == null) {
            found = find(className, Thread.currentThread().getContextClassLoader());
        }
        if (found == null && beanClass != null) {
            found = find(className, beanClass.getClassLoader());
        }
        return found;
    }

    private static @Nullable Class<?> find(String className, @Nullable ClassLoader loader) {
        try {
            return Class.forName(className, false, loader);
        } catch (ClassNotFoundException notInThisLoader) {
            return null;
        }
    }

    private static boolean sharesPackage(Class<?> type, @Nullable Class<?> other) {
        return other != null && type.getPackageName().equals(other.getPackageName());
    }
}
