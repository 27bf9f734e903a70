package io.ferrymq.simulation.load;

import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.simulation.model.Backlog;
import io.ferrymq.simulation.model.Loan;
import io.ferrymq.simulation.model.Operation;
import io.ferrymq.simulation.model.Work;
import io.ferrymq.simulation.support.Dice;
import io.ferrymq.simulation.support.Invariant;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The clients, and what they do next. Each run has its own mix. */
public final class Load implements Workload {
    private interface Action {
        void run(Client client) throws BrokerException;
    }

    private final World world;
    private final Manager manager;
    private final Operator operator;
    private final List<Client> clients = new ArrayList<>();

    /** Each is here as many times as it is likely. Those that never wait for the disk come first. */
    private final List<Action> actions = new ArrayList<>();

    private final int actionsThatNeverWait;

    /** The client whose call is under way, and who can do nothing else. */
    private @Nullable Client busy;

    public Load(World world) {
        this.world = world;
        manager = new Manager(world);
        operator = new Operator(world);
        Dice dice = world.dice();
        for (int number = dice.between(2, 5); number > 0; number--) {
            clients.add(new Client(world, manager, number, dice.oneIn(2), dice.pick(Session.Mode.values())));
        }
        mix(dice.among(15, 30, 45), Client::send);
        mix(dice.among(25, 50), Client::receive);
        mix(dice.among(15, 25), client -> client.session.settle());
        mix(dice.among(1, 5), client -> manager.finishOne(client.connection));
        mix(3, Client::giveUpWaiting);
        actionsThatNeverWait = actions.size();
        mix(dice.among(10, 40), Load::awaitOldest);
        mix(4, Client::openConsumer);
        mix(1, Client::closeConsumer);
        mix(1, Client::unsubscribe);
        mix(1, client -> manager.repeatLatest(client.connection));
        mix(dice.among(0, 1), client -> manager.recover(client.connection));
        mix(dice.among(0, 1, 3), Client::reconnect);
        int meddling = dice.among(0, 0, 1, 2);
        mix(5 * meddling, client -> operator.act(client.connection));
        mix(meddling, client -> operator.decideBranch(client.connection));
        mix(Math.min(meddling, 1), client -> manager.catchUp(client.connection));
        world.machine().threads.interleave(this::actMeanwhile);
    }

    @Override
    public void connect() throws BrokerException {
        for (Client client : clients) {
            run(client, Client::connect);
        }
        run(clients.get(0), client -> manager.recover(client.connection));
    }

    @Override
    public void act() throws BrokerException {
        run(world.dice().pick(clients), world.dice().pick(actions));
    }

    @Override
    public void awaitAll() {
        for (Client client : clients) {
            try {
                run(client, waiting -> waiting.connection.awaitAll());
            } catch (BrokerException e) {
                world.machine().noteFailure(e);
            }
        }
    }

    @Override
    public void expectStop() {
        Operation operation = world.model().begin();
        clients.forEach(client -> client.leave(operation));
    }

    @Override
    public void drain() throws BrokerException {
        world.machine().threads.interleave(mayWait -> {});
        for (Client client : clients) {
            client.connection.awaitAll();
            client.connection.close(client::leave);
            client.connection.connect(client::leave);
            client.connection.awaitAll();
            client.connection.sayGoodbye();
        }
        Connection connection = new Connection(world, 0, false);
        connection.connect(operation -> {});
        for (BranchId branch : world.branches().ids()) {
            manager.finish(connection, branch, true);
        }
        connection.awaitAll();
        manager.catchUp(connection);
        operator.resumeAll(connection);
        world.machine().clock.advance(Duration.ofSeconds(10).toMillis());
        for (Backlog backlog : world.model().backlogs()) {
            drain(connection, Source.of(backlog));
        }
        world.deliveries().checkDrained();
    }

    /** Checks that a drained broker takes messages again, however full its disk was. */
    public static void sendAgain(World world) throws BrokerException {
        Link link = world.machine().broker().connect(Credentials.NONE, () -> {});
        try {
            link.send(world.letters().plain()).await();
        } catch (BrokerException e) {
            Invariant.DRAINING_GIVES_THE_DISK_BACK.check(
                    e.reason() != BrokerException.Reason.LIMIT, () -> "an empty broker refuses a message");
            throw e;
        }
    }

    private void drain(Connection connection, Source source) throws BrokerException {
        Subscriber subscriber = Subscriber.open(
                world, connection, source, source.request(RetryPolicy.AT_ONCE, Ordering.SEQUENTIAL, true));
        for (Loan next = subscriber.fetch(); next != null; next = subscriber.fetch()) {
            Loan loan = next;
            connection.submit(
                    link -> link.acknowledge(loan.receipt, false),
                    operation -> world.model().commit(new Work(List.of(), List.of(loan)), operation));
            world.machine().threads.runUpkeep();
        }
        connection.awaitAll();
    }

    private void actMeanwhile(boolean mayWait) {
        Client client = world.dice().pick(clients);
        if (client != busy && !world.machine().isDown()) {
            try {
                run(client, actions.get(world.dice().below(mayWait ? actions.size() : actionsThatNeverWait)));
            } catch (BrokerException e) {
                world.machine().noteFailure(e);
            }
        }
    }

    private void run(Client client, Action action) throws BrokerException {
        Client outer = busy;
        busy = client;
        try {
            action.run(client);
        } finally {
            busy = outer;
        }
    }

    private void mix(int weight, Action action) {
        for (int i = 0; i < weight; i++) {
            actions.add(action);
        }
    }

    private static void awaitOldest(Client client) throws BrokerException {
        if (client.connection.hasRequestsInFlight()) {
            client.connection.awaitOldest();
        }
    }
}
