package io.ferrymq.server;

import io.ferrymq.server.port.Commons;
import io.netty.channel.Channel;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Sets up a listener's connections, and holds what they share. */
record Reception(Commons commons, Registry registry) {
    void receive(Channel channel) {
        InetAddress address = ((InetSocketAddress) channel.remoteAddress()).getAddress();
        Peer peer = new Peer(channel, commons.unread);
        if (commons.strangers.admit(address)) {
            FrameDecoder decoder = new FrameDecoder(peer, commons.fragments);
            channel.pipeline().addLast(decoder, new Doorman(this, peer, address, decoder));
        } else {
            peer.close();
        }
    }
}
