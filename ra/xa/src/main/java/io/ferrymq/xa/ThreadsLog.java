package io.ferrymq.xa;

import static java.util.Objects.requireNonNull;

import com.arjuna.ats.arjuna.common.Uid;
import com.arjuna.ats.arjuna.exceptions.ObjectStoreException;
import com.arjuna.ats.arjuna.objectstore.ObjectStoreAPI;
import com.arjuna.ats.arjuna.objectstore.StateStatus;
import com.arjuna.ats.arjuna.state.InputBuffer;
import com.arjuna.ats.arjuna.state.InputObjectState;
import com.arjuna.ats.arjuna.state.OutputBuffer;
import com.arjuna.ats.arjuna.state.OutputObjectState;
import com.arjuna.ats.internal.arjuna.common.UidHelper;
import io.ferrymq.broker.CommitLog;
import io.ferrymq.protocol.link.BrokerException;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Narayana's one store, which is the {@link CommitLog} of whichever route the calling thread works for. So a route's
 * recovery never sees a transaction whose far end it cannot ask.
 */
final class ThreadsLog implements ObjectStoreAPI {
    /** @param onFailure hears of a record that could not be read, or that may or may not have been written */
    private record Binding(CommitLog log, Consumer<BrokerException> onFailure) {}

    private static final ThreadLocal<Binding> BINDING = new ThreadLocal<>();

    static void bind(CommitLog log, Consumer<BrokerException> onFailure) {
        BINDING.set(new Binding(log, onFailure));
    }

    static void unbind() {
        BINDING.remove();
    }

    @Override
    public boolean write_committed(Uid uid, String type, OutputObjectState state) throws ObjectStoreException {
        try {
            OutputBuffer record = new OutputBuffer();
            new OutputObjectState(uid, type, state.buffer()).packInto(record);
            binding().log().write(record.buffer());
            return true;
        } catch (BrokerException e) {
            throw failure(e);
        } catch (IOException e) {
            throw new ObjectStoreException(e);
        }
    }

    @Override
    public @Nullable InputObjectState read_committed(Uid uid, String type) throws ObjectStoreException {
        InputObjectState record = read(type);
        return record != null && record.stateUid().equals(uid) ? record : null;
    }

    @Override
    public boolean remove_committed(Uid uid, String type) throws ObjectStoreException {
        if (read_committed(uid, type) == null) {
            return false;
        }
        try {
            binding().log().erase();
            return true;
        } catch (BrokerException e) {
            throw failure(e);
        }
    }

    @Override
    public int currentState(Uid uid, String type) throws ObjectStoreException {
        return read_committed(uid, type) == null ? StateStatus.OS_UNKNOWN : StateStatus.OS_COMMITTED;
    }

    @Override
    public boolean isType(Uid uid, String type, int state) throws ObjectStoreException {
        return currentState(uid, type) == state;
    }

    @Override
    public boolean allObjUids(String type, InputObjectState found) throws ObjectStoreException {
        return allObjUids(type, found, StateStatus.OS_UNKNOWN);
    }

    @Override
    public boolean allObjUids(String type, InputObjectState found, int state) throws ObjectStoreException {
        InputObjectState record = read(type);
        OutputObjectState uids = new OutputObjectState();
        try {
            if (record != null && (state == StateStatus.OS_UNKNOWN || state == StateStatus.OS_COMMITTED)) {
                UidHelper.packInto(record.stateUid(), uids);
            }
            UidHelper.packInto(Uid.nullUid(), uids);
        } catch (IOException e) {
            throw new ObjectStoreException(e);
        }
        found.setBuffer(uids.buffer());
        return true;
    }

    @Override
    public String getStoreName() {
        return "Ferry's store";
    }

    @Override
    public boolean fullCommitNeeded() {
        return false;
    }

    @Override
    public void sync() {}

    @Override
    public void start() {}

    @Override
    public void stop() {}

    // The rest serves transactional objects and tools, which a bridge does not use.

    @Override
    public boolean allTypes(InputObjectState found) throws ObjectStoreException {
        throw unsupported();
    }

    @Override
    public boolean hide_state(Uid uid, String type) throws ObjectStoreException {
        throw unsupported();
    }

    @Override
    public boolean reveal_state(Uid uid, String type) throws ObjectStoreException {
        throw unsupported();
    }

    @Override
    public boolean commit_state(Uid uid, String type) throws ObjectStoreException {
        throw unsupported();
    }

    @Override
    public InputObjectState read_uncommitted(Uid uid, String type) throws ObjectStoreException {
        throw unsupported();
    }

    @Override
    public boolean remove_uncommitted(Uid uid, String type) throws ObjectStoreException {
        throw unsupported();
    }

    @Override
    public boolean write_uncommitted(Uid uid, String type, OutputObjectState state) throws ObjectStoreException {
        throw unsupported();
    }

    private static @Nullable InputObjectState read(String type) throws ObjectStoreException {
        try {
            byte[] bytes = binding().log().read();
            if (bytes.length == 0) {
                return null;
            }
            InputObjectState record = new InputObjectState();
            record.unpackFrom(new InputBuffer(bytes));
            return record.type().equals(type) ? record : null;
        } catch (BrokerException e) {
            throw failure(e);
        } catch (IOException e) {
            throw failure(new BrokerException(
                    BrokerException.Reason.UNAVAILABLE, "The route's commit record is unreadable: " + e, e));
        }
    }

    private static Binding binding() {
        return requireNonNull(BINDING.get(), "This thread works for no route");
    }

    private static ObjectStoreException failure(BrokerException cause) {
        binding().onFailure().accept(cause);
        return new ObjectStoreException(cause);
    }

    private static ObjectStoreException unsupported() {
        return new ObjectStoreException("A route's log holds only the decision to commit");
    }
}
