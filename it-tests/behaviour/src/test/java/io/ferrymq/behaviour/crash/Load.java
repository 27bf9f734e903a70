package io.ferrymq.behaviour.crash;

import io.ferrymq.behaviour.fixture.ChildJvm;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.util.Iterator;
import java.util.stream.Stream;

/** The program that is killed or cut off. It plays each {@link Role} on a connection of its own. */
final class Load {
    private Load() {}

    /** Takes the client's number, the senders' usual pause in milliseconds, and a URL for each role in order. */
    public static void main(String[] arguments) throws IOException {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> fail(failure));
        Iterator<String> urls = Stream.of(arguments).skip(2).iterator();
        for (Role role : Role.values()) {
            FerryConnectionFactory factory = new FerryConnectionFactory(urls.next());
            String name = role + "-" + arguments[0];
            int pauseMillis = Integer.parseInt(arguments[1]);
            new Thread(() -> {
                        if (role.isListener()) {
                            listen(factory.createContext(role.manner.sessionMode), role, name);
                        } else {
                            new Actor(factory, role, name).play(pauseMillis);
                        }
                    })
                    .start();
        }
        ChildJvm.awaitKill();
    }

    static void fail(Throwable failure) {
        System.getLogger("load").log(System.Logger.Level.ERROR, "The load has failed", failure);
        Runtime.getRuntime().halt(1);
    }

    private static void listen(JMSContext context, Role role, String name) {
        context.setExceptionListener(Load::fail);
        role.source.consumerIn(context).setMessageListener(message -> {
            try {
                Report.Sighting.of(name, message).print();
            } catch (JMSException | RuntimeException e) {
                fail(e);
            }
        });
    }
}
