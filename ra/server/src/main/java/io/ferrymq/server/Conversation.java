package io.ferrymq.server;

import io.ferrymq.broker.Confirmer;
import io.ferrymq.broker.ServedLink;
import io.ferrymq.protocol.admin.AdministeredLink;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.TemporaryKey;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.RationedLog;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.ProtocolException;
import io.ferrymq.protocol.wire.Request;
import io.ferrymq.protocol.wire.Results;
import io.ferrymq.protocol.wire.Welcome;
import io.ferrymq.protocol.wire.WireUnit;
import io.ferrymq.server.port.Bulk;
import io.ferrymq.server.port.Commons;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.timeout.IdleState;
import io.netty.handler.timeout.IdleStateEvent;
import java.lang.System.Logger.Level;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Carries out a logged-in client's commands, in order, on its link to the broker. Owned by the event loop. */
final class Conversation extends ChannelInboundHandlerAdapter {
    private static final RationedLog LOG = new RationedLog(Conversation.class);

    /** Ends a unit of work on a link. */
    private interface Ending {
        Confirmation apply(UnitOfWork unit) throws BrokerException;
    }

    private final ServedLink served;
    private final AdministeredLink link;
    private final Peer peer;
    private final Registry registry;
    private final Registry.Account account;
    private final Confirmer.Caller confirmer;
    private final Executor threads;
    private final ServedFeeds feeds;
    private final Set<Address> temporaries = new HashSet<>();
    private @Nullable Errands errands;
    private @Nullable ServedRoute route;
    private long forgetThrough;

    Conversation(ServedLink served, Peer peer, Registry registry, Confirmer confirmer, Executor threads) {
        this.served = served;
        this.peer = peer;
        this.registry = registry;
        this.confirmer = confirmer.new Caller();
        this.threads = threads;
        link = served.link();
        account = registry.open();
        feeds = new ServedFeeds(served, peer, account);
        link.onFailure(failure -> peer.close());
    }

    Welcome welcome(boolean replicated) {
        return new Welcome(link.storeId(), account.token, link.sizeLimit(), served.applied(), replicated);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws ProtocolException {
        Request request = (Request) message;
        try {
            handle(request.number(), request.command());
        } catch (BrokerException e) {
            answer(request.number(), e);
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (context.channel().isWritable()) {
            peer.scheduleFlush();
            schedulePushes();
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event == Peer.Signal.ROOM) {
            schedulePushes();
        } else if (event == Bulk.Signal.STALLED) {
            peer.closeBecauseOf(new BrokerException(
                    BrokerException.Reason.LIMIT,
                    "it has stopped reading a large message, and others wait for that memory."));
        } else if (event instanceof IdleStateEvent idle && idle.state() == IdleState.WRITER_IDLE) {
            peer.send(new Event.Heartbeat());
        } else if (event instanceof IdleStateEvent) {
            LOG.log(
                    Level.INFO,
                    () -> "Closing the connection from " + context.channel().remoteAddress()
                            + ": it missed its heartbeats. Its messages go to other consumers. If this recurs, look for long"
                            + " pauses in that client or the network.");
            peer.close();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        peer.closeBecauseOf(cause);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        registry.close(account);
        link.close();
    }

    private void handle(long number, Command command) throws BrokerException, ProtocolException {
        switch (command.type()) {
            case SEND -> confirm(number, tracking(number).send(((Command.Send) command).message()));
            case ACKNOWLEDGE -> acknowledge(number, ((Command.Acknowledge) command).id());
            case STAGE -> stage((Command.Stage) command);
            case COMMIT -> end(number, ((Command.Commit) command).unit(), tracking(number)::commit);
            case PREPARE -> prepare(number, (Command.Prepare) command);
            case FINISH -> finish(number, (Command.Finish) command);
            case ROLLBACK -> rollback(number, ((Command.Rollback) command).unit());
            case CREDIT -> feeds.credit((Command.Credit) command);
            case FETCH -> feeds.fetch(number, (Command.Fetch) command);
            case BROWSE -> browse(number, (Command.Browse) command);
            case RECOVER -> recover(number);
            case ADMINISTER -> administer(number, (Command.Administer) command);
            case GOODBYE -> goodbye(number);
            case CLAIM_SOURCE -> route().claim(number, (Command.ClaimSource) command);
            case CLAIM_TARGET -> route().claim(number, (Command.ClaimTarget) command);
            case RESOLVE -> confirm(number, route().resolve((Command.Resolve) command));
            case APPEND -> confirm(number, route().append((Command.Append) command));
            default -> {
                handleAtOnce(number, command);
                peer.reply(number);
            }
        }
    }

    /** These are done when they return, and have no result. */
    private void handleAtOnce(long number, Command command) throws BrokerException, ProtocolException {
        switch (command.type()) {
            case HEARTBEAT -> {}
            case FORGET -> forgetThrough = ((Command.Forget) command).throughNumber();
            case CLAIM_CLIENT_ID -> link.claimClientId(((Command.ClaimClientId) command).clientId());
            case RELEASE_CLIENT_ID -> link.releaseClientId();
            case CHECK_DESTINATION -> link.checkDestination(((Command.CheckDestination) command).destination());
            case CREATE_TEMPORARY -> createTemporary(((Command.CreateTemporary) command).key());
            case DELETE_TEMPORARY -> deleteTemporary(((Command.DeleteTemporary) command).destination());
            case UNSUBSCRIBE -> tracking(number).unsubscribe(((Command.Unsubscribe) command).subscription());
            case OPEN_FEED -> feeds.open((Command.OpenFeed) command);
            case RECALL -> feeds.recall((Command.Recall) command);
            case CLOSE_FEED -> feeds.close((Command.CloseFeed) command);
            case PUT_BACK -> putBack(((Command.PutBack) command).id());
            case REPORT_BEAN -> link.reportBean(((Command.ReportBean) command).report());
            case START_RUN -> route().start((Command.StartRun) command);
            case SETTLE -> route().settle((Command.Settle) command);
            default -> throw new ProtocolException("a second hello");
        }
    }

    private void schedulePushes() {
        feeds.schedulePushes();
        if (route != null) {
            route.schedulePush();
        }
    }

    private ServedRoute route() {
        if (route == null) {
            route = new ServedRoute(served.forwarding(), peer, confirmer);
        }
        return route;
    }

    private Link tracking(long number) {
        return number == Request.NO_REPLY ? link : served.tracking(number, forgetThrough);
    }

    private void acknowledge(long number, long id) throws BrokerException {
        Receipt receipt = account.receipts.remove(id);
        confirm(number, receipt == null ? Confirmation.DONE : link.acknowledge(receipt, number == Request.NO_REPLY));
    }

    private void putBack(long id) throws BrokerException {
        Receipt receipt = account.receipts.remove(id);
        if (receipt != null) {
            link.putBack(receipt);
        }
    }

    private void stage(Command.Stage stage) {
        try {
            account.staged.put(stage.id(), link.stage(stage.message()));
        } catch (BrokerException e) {
            account.noteRefusal(stage.id(), e);
        }
    }

    private void prepare(long number, Command.Prepare prepare) throws BrokerException {
        end(number, prepare.unit(), unit -> tracking(number).prepare(prepare.branch(), unit));
    }

    private void finish(long number, Command.Finish finish) throws BrokerException {
        confirm(number, tracking(number).finish(finish.branch(), finish.commit()));
    }

    private void end(long number, WireUnit unit, Ending ending) throws BrokerException {
        confirm(number, ending.apply(registry.resolve(unit)));
        registry.forget(unit);
    }

    private void rollback(long number, WireUnit unit) throws BrokerException {
        confirm(number, link.rollback(registry.resolveWhatIsLeft(unit)));
        registry.forget(unit);
    }

    private void createTemporary(TemporaryKey key) throws BrokerException {
        Commons.checkRoom(temporaries.size(), "temporary destinations");
        link.createTemporary(key);
        temporaries.add(key.address());
    }

    private void deleteTemporary(Address destination) throws BrokerException {
        link.deleteTemporary(destination);
        temporaries.remove(destination);
    }

    private void browse(long number, Command.Browse browse) throws BrokerException {
        Page page = link.browse(browse.queue(), browse.selector(), browse.after());
        peer.reply(number, out -> Results.writePage(out, page));
    }

    private void recover(long number) throws BrokerException {
        List<BranchId> branches = link.preparedBranches();
        peer.reply(number, out -> Results.writeBranches(out, branches));
    }

    private void administer(long number, Command.Administer call) throws BrokerException, ProtocolException {
        if (errands == null) {
            errands = new Errands(link.administration(), peer, threads);
        }
        errands.add(number, call);
    }

    /** The reply comes after those of all earlier requests. */
    private void goodbye(long number) throws BrokerException {
        served.sayGoodbye();
        confirmer.add(Confirmation.DONE, failure -> answer(number, failure));
    }

    @SuppressWarnings("ReferenceEquality") // Only that very object is known to need no waiting.
    private void confirm(long number, Confirmation confirmation) {
        if (confirmation == Confirmation.DONE) {
            peer.reply(number);
        } else {
            confirmer.add(confirmation, failure -> answer(number, failure));
        }
    }

    private void answer(long number, @Nullable BrokerException failure) {
        if (failure == null) {
            peer.reply(number);
        } else if (failure.reason() == BrokerException.Reason.UNAVAILABLE
                || failure.reason() == BrokerException.Reason.OUTCOME_UNKNOWN) {
            // The broker is stopping. Once it is back, the client can find out for certain what happened.
            peer.close();
        } else {
            peer.send(Event.Refusal.of(number, failure));
        }
    }
}
