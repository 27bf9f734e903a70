package io.ferrymq.server.console;

import io.ferrymq.broker.Broker;
import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.server.http.Request;
import io.ferrymq.server.http.Response;
import io.ferrymq.server.http.Route;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The console's routes. Each one under {@code /api} is a call of the {@link Administration} of whoever is logged in, so
 * it has that interface's permissions and audit lines. None takes long: the page drives searches and jobs step by step.
 */
public final class Console {
    private interface View<A> {
        Object of(Administration administration, A arguments) throws BrokerException;
    }

    private interface Change<A> {
        void make(Administration administration, A arguments) throws BrokerException;
    }

    /** Lets the page leave out the buttons that could only be refused. */
    private record Visitor(String user, boolean administers) {}

    private record Nothing() {}

    private record Named(String name) {}

    private record NewJob(Job.Action action, Selection selection, String target) {}

    private record OpenJob(long jobId) {}

    private record Branch(String xid) {}

    private final Broker broker;

    public Console(Broker broker) {
        this.broker = broker;
    }

    public List<Route> routes() {
        return Stream.of(List.of(ConsoleFiles.ROUTE), views(), changes())
                .flatMap(List::stream)
                .toList();
    }

    private List<Route> views() {
        return List.of(
                Route.get("/api/visitor", request -> Response.json(visitor(request.permissions()))),
                view("overview", (admin, query) -> admin.overview()),
                view("backlogs", (admin, query) -> admin.backlogs(query.backlogs())),
                view("backlog", (admin, query) -> admin.backlog(query.backlog())),
                view("policies", (admin, query) -> admin.policies()),
                view(
                        "policy",
                        (admin, query) ->
                                admin.policyOf(admin.backlog(query.backlog()).source())),
                view("topics", (admin, query) -> admin.topics(query.window())),
                view("connections", (admin, query) -> admin.connections(query.window())),
                view("beans", (admin, query) -> admin.beans()),
                view("bridges", (admin, query) -> admin.bridges()),
                view("branches", (admin, query) -> admin.branches(query.window())),
                view(
                        "messages",
                        (admin, query) ->
                                admin.browse(query.selection(), query.after(), query.limit(), query.previewBytes())),
                view("failures", (admin, query) -> admin.failuresAfter(query.selection(), query.after())));
    }

    private List<Route> changes() {
        return List.of(
                call("create", Address.class, Administration::create),
                call("pause", BacklogId.class, Administration::pause),
                call("resume", BacklogId.class, Administration::resume),
                change("delete", BacklogId.class, Administration::delete),
                change("delete-topic", Named.class, (admin, topic) -> admin.deleteTopic(topic.name())),
                call(
                        "begin",
                        NewJob.class,
                        (admin, job) ->
                                admin.begin(new Job(job.action(), job.selection(), job.target(), Job.NO_LIMIT))),
                call("advance", OpenJob.class, (admin, job) -> admin.advance(job.jobId())),
                change("cancel", OpenJob.class, (admin, job) -> admin.cancel(job.jobId())),
                change("commit", Branch.class, (admin, branch) -> admin.decide(branch.xid(), true)),
                change("roll-back", Branch.class, (admin, branch) -> admin.decide(branch.xid(), false)),
                call("reload-policies", Nothing.class, (admin, nothing) -> admin.reloadPolicies()),
                change("forget", Branch.class, (admin, branch) -> admin.forget(branch.xid())));
    }

    private Route view(String name, View<Query> view) {
        return Route.get(
                "/api/" + name, request -> Response.json(view.of(administrationFor(request), new Query(request))));
    }

    private <A> Route call(String name, Class<A> body, View<A> call) {
        return Route.post(
                "/api/" + name, request -> Response.json(call.of(administrationFor(request), request.json(body))));
    }

    private <A> Route change(String name, Class<A> body, Change<A> change) {
        return call(name, body, (admin, arguments) -> {
            change.make(admin, arguments);
            return Map.of();
        });
    }

    private Administration administrationFor(Request request) {
        return broker.administer(
                request.permissions(), "the console at " + request.address().getHostAddress());
    }

    private static Visitor visitor(Permissions permissions) {
        return new Visitor(
                permissions.user(), !permissions.describe(Right.ADMINISTER).isEmpty());
    }
}
