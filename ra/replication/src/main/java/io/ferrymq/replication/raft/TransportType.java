package io.ferrymq.replication.raft;

import org.apache.ratis.conf.Parameters;
import org.apache.ratis.rpc.RpcFactory;
import org.apache.ratis.rpc.RpcType;

/** Leads Ratis, which makes this by its name, to the {@link Transport} in its parameters. */
public final class TransportType implements RpcType {
    private static final String KEY = "transport";

    static Parameters parametersWith(Transport transport) {
        Parameters parameters = new Parameters();
        parameters.put(KEY, transport, Transport.class);
        return parameters;
    }

    @Override
    public String name() {
        return getClass().getName();
    }

    @Override
    public RpcFactory newFactory(Parameters parameters) {
        return parameters.getNonNull(KEY, Transport.class);
    }
}
