package io.ferrymq.server;

import io.ferrymq.server.port.Commons;
import io.ferrymq.server.port.Port;
import io.netty.channel.Channel;
import java.net.InetAddress;

/** Sets up a listener's connections, and holds what they share. */
record Reception(Commons commons, Registry registry) {
    void receive(Channel channel) {
        InetAddress address = Port.clientOf(channel);
        Peer peer = new Peer(channel, commons.unread);
        if (commons.strangers.admit(address)) {
            FrameDecoder decoder = new FrameDecoder(peer, commons.fragments);
            channel.pipeline().addLast(decoder, new Doorman(this, peer, address, decoder));
        } else {
            peer.close();
        }
    }
}
