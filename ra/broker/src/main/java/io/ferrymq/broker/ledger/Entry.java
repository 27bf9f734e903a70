package io.ferrymq.broker.ledger;

import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.forwarding.Position;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * The heads of the broker's entries in the store. Together the live entries are all of its durable state. An entry
 * refers to another by key, and a head starts with the tag of its kind, followed by the record's fields in order.
 */
public sealed interface Entry {
    byte QUEUE = 1;
    byte SUBSCRIPTION = 2;
    byte MESSAGE = 3;
    byte BODY = 4;
    byte ATTEMPTS = 5;
    byte BRANCH = 6;
    byte RUNNING = 7;
    byte CRASH = 8;
    byte OUTCOME = 9;
    byte CREATED = 10;
    byte PAUSE = 11;
    byte HEURISTIC = 12;
    byte USED_KEY = 13;
    byte HELD_KEY = 14;
    byte SITE = 15;
    byte ROUTE_POSITION = 16;
    byte ARRIVED = 17;
    byte COMMIT_RECORD = 18;

    /** The size of the head of a {@link Message}. */
    int MESSAGE_BYTES = 1 + 2 * Long.BYTES + Timing.BYTES;

    /** The size of the head of a {@link Body}. */
    int BODY_BYTES = 1;

    void write(ByteWriter out);

    static Entry read(ByteBuffer in) {
        byte tag = in.get();
        return switch (tag) {
            case QUEUE -> new Queue(Values.readString(in));
            case SUBSCRIPTION -> Subscription.read(in);
            case MESSAGE -> new Message(in.getLong(), in.getLong(), Timing.read(in));
            case BODY -> new Body();
            case ATTEMPTS -> new Attempts(in.getLong(), in.getInt(), in.getLong());
            case BRANCH -> Branch.read(in);
            case RUNNING -> new Running();
            case OUTCOME -> new Outcome(Values.readUuid(in), in.getLong());
            case CRASH -> new Crash();
            case CREATED -> new Created(Address.read(in));
            case PAUSE -> Pause.read(in);
            case HEURISTIC -> new Heuristic(BranchId.read(in), in.get() != 0, in.getLong(), Involvement.read(in));
            case USED_KEY -> new UsedKey(in.getLong(), in.getInt(), in.getLong());
            case HELD_KEY -> new HeldKey(in.getLong(), in.getLong(), in.getInt(), Values.readUuid(in));
            case SITE -> new Site(Values.readUuid(in));
            case ROUTE_POSITION ->
                new RoutePosition(Values.readUuid(in), Values.readString(in), Address.read(in), Position.read(in));
            case ARRIVED -> Arrived.read(in);
            case COMMIT_RECORD -> new CommitRecord(Values.readString(in), Values.readBytes(in));
            default -> throw new IllegalArgumentException("Unknown entry tag " + tag);
        };
    }

    static boolean isMessage(ByteBuffer head) {
        return head.get(head.position()) == MESSAGE;
    }

    /** What bridges know the broker by, even after a restore or a salvage has given its store another id. */
    record Site(UUID id) implements Entry {
        @Override
        public void write(ByteWriter out) {
            out.putByte(SITE).putUuid(id);
        }
    }

    /** The last batch that has arrived on a bridge's route, and the user who brought it. */
    record RoutePosition(UUID route, String owner, Address destination, Position position) implements Entry {
        @Override
        public void write(ByteWriter out) {
            destination.write(out.putByte(ROUTE_POSITION).putUuid(route).putString(owner));
            position.write(out);
        }
    }

    /** Messages that a bridge has brought to topics, and that may yet come another way. */
    record Arrived(List<UUID> fingerprints) implements Entry {
        @Override
        public void write(ByteWriter out) {
            out.putByte(ARRIVED).putInt(fingerprints.size());
            fingerprints.forEach(out::putUuid);
        }

        private static Arrived read(ByteBuffer in) {
            Arrived arrived = new Arrived(new ArrayList<>());
            for (int left = in.getInt(); left > 0; left--) {
                arrived.fingerprints.add(Values.readUuid(in));
            }
            return arrived;
        }
    }

    /** A queue that has held a persistent message. */
    record Queue(String name) implements Entry {
        @Override
        public void write(ByteWriter out) {
            out.putByte(QUEUE).putString(name);
        }
    }

    /** A durable subscription, and the user who made it. */
    record Subscription(String topic, String selector, SubscriptionTerms terms, String owner) implements Entry {
        @Override
        public void write(ByteWriter out) {
            out.putByte(SUBSCRIPTION).putString(topic).putString(selector);
            out.putString(terms.name().clientId()).putString(terms.name().name());
            out.putBoolean(terms.shared()).putLong(terms.excludedOrigin()).putString(owner);
        }

        private static Subscription read(ByteBuffer in) {
            String topic = Values.readString(in);
            String selector = Values.readString(in);
            SubscriptionName name = new SubscriptionName(Values.readString(in), Values.readString(in));
            SubscriptionTerms terms = new SubscriptionTerms(name, true, in.get() != 0, in.getLong());
            return new Subscription(topic, selector, terms, Values.readString(in));
        }
    }

    /**
     * A message's place in one queue or subscription; the entry's key orders it there.
     *
     * @param bodyKey {@link Ledger#NO_KEY} if this entry has the body itself
     */
    record Message(long backlogKey, long bodyKey, Timing timing) implements Entry {
        @Override
        public void write(ByteWriter out) {
            timing.write(out.putByte(MESSAGE).putLong(backlogKey).putLong(bodyKey));
        }
    }

    /** An encoded message that is shared, staged or too much for memory. A restart removes it if nothing needs it. */
    record Body() implements Entry {
        @Override
        public void write(ByteWriter out) {
            out.putByte(BODY);
        }
    }

    /** A message may have been seen: how often it has failed, and when it may be tried again. */
    record Attempts(long messageKey, int failures, long retryTime) implements Entry {
        @Override
        public void write(ByteWriter out) {
            out.putByte(ATTEMPTS).putLong(messageKey).putInt(failures).putLong(retryTime);
        }
    }

    /** A prepared transaction: the persistent messages that it will send, and the keys of those that it received. */
    record Branch(BranchId id, String owner, List<Send> sends, List<Long> receivedKeys) implements Entry {
        /** A message that is routed when the branch commits. */
        public record Send(Address destination, long origin, Timing timing, long bodyKey) {}

        @Override
        public void write(ByteWriter out) {
            id.write(out.putByte(BRANCH));
            out.putString(owner).putInt(sends.size());
            for (Send send : sends) {
                send.destination().write(out);
                send.timing().write(out.putLong(send.origin()));
                out.putLong(send.bodyKey());
            }
            out.putInt(receivedKeys.size());
            receivedKeys.forEach(out::putLong);
        }

        private static Branch read(ByteBuffer in) {
            Branch branch = new Branch(BranchId.read(in), Values.readString(in), new ArrayList<>(), new ArrayList<>());
            for (int left = in.getInt(); left > 0; left--) {
                branch.sends.add(new Send(Address.read(in), in.getLong(), Timing.read(in), in.getLong()));
            }
            for (int left = in.getInt(); left > 0; left--) {
                branch.receivedKeys.add(in.getLong());
            }
            return branch;
        }
    }

    /** A queue or topic that an operator made, and that stays while it is unused. */
    record Created(Address destination) implements Entry {
        @Override
        public void write(ByteWriter out) {
            destination.write(out.putByte(CREATED));
        }
    }

    /** A queue or durable subscription that delivers nothing. A flag tells which of the two it is. */
    record Pause(BacklogId backlog) implements Entry {
        @Override
        public void write(ByteWriter out) {
            out.putByte(PAUSE).putBoolean(backlog.kind().isSubscription());
            out.putString(backlog.name()).putString(backlog.clientId());
        }

        private static Pause read(ByteBuffer in) {
            BacklogId.Kind kind = in.get() != 0 ? BacklogId.Kind.DURABLE_SUBSCRIPTION : BacklogId.Kind.QUEUE;
            return new Pause(new BacklogId(kind, Values.readString(in), Values.readString(in)));
        }
    }

    /** An operator has finished a prepared branch, and its transaction manager has yet to forget that. */
    record Heuristic(BranchId id, boolean committed, long time, Involvement involvement) implements Entry {
        @Override
        public void write(ByteWriter out) {
            id.write(out.putByte(HEURISTIC));
            involvement.write(out.putBoolean(committed).putLong(time));
        }
    }

    /** Who prepared a branch, how many messages it sent and received, and where. */
    record Involvement(String owner, int sends, int receipts, List<Address> sentTo, List<Address> receivedFrom) {
        private void write(ByteWriter out) {
            out.putString(owner).putInt(sends).putInt(receipts);
            for (List<Address> addresses : List.of(sentTo, receivedFrom)) {
                out.putInt(addresses.size());
                addresses.forEach(address -> address.write(out));
            }
        }

        private static Involvement read(ByteBuffer in) {
            return new Involvement(
                    Values.readString(in), in.getInt(), in.getInt(), readAddresses(in), readAddresses(in));
        }

        private static List<Address> readAddresses(ByteBuffer in) {
            List<Address> addresses = new ArrayList<>();
            for (int left = in.getInt(); left > 0; left--) {
                addresses.add(Address.read(in));
            }
            return addresses;
        }
    }

    /** A remote client's request took effect, and the client may not have heard. */
    record Outcome(UUID client, long number) implements Entry {
        @Override
        public void write(ByteWriter out) {
            out.putByte(OUTCOME).putUuid(client);
            out.putLong(number);
        }
    }

    /** An idempotency key that a message was sent with at that time. Its body is the message's ID. */
    record UsedKey(long hash, int content, long time) implements Entry {
        public static final int BODY_BYTES = 2 * Long.BYTES;

        @Override
        public void write(ByteWriter out) {
            out.putByte(USED_KEY).putLong(hash).putInt(content).putLong(time);
        }
    }

    /** The idempotency key of a message that a prepared branch will send. */
    record HeldKey(long bodyKey, long hash, int content, UUID messageId) implements Entry {
        @Override
        public void write(ByteWriter out) {
            out.putByte(HELD_KEY).putLong(bodyKey).putLong(hash).putInt(content).putUuid(messageId);
        }
    }

    /** A transaction manager in the broker has decided to commit a route's batch. The bytes are that manager's own. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record CommitRecord(String route, byte[] bytes) implements Entry {
        @Override
        public void write(ByteWriter out) {
            out.putByte(COMMIT_RECORD).putString(route).putBytes(bytes);
        }
    }

    /** There while the broker runs, so finding it at a start means that the broker crashed. */
    record Running() implements Entry {
        @Override
        public void write(ByteWriter out) {
            out.putByte(RUNNING);
        }
    }

    /** The latest crash: a message with a lower key may have been delivered without a trace. */
    record Crash() implements Entry {
        @Override
        public void write(ByteWriter out) {
            out.putByte(CRASH);
        }
    }
}
