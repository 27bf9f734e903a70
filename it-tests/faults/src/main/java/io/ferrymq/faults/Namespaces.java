package io.ferrymq.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A network of its own for each node, with this process's as the router between them. It needs Linux and {@code ip}, and the
 * process must have been started through {@link #LAUNCHER}, so that nothing of the machine's own network changes. Used by one
 * thread at a time.
 */
public final class Namespaces implements AutoCloseable {
    public static final List<String> LAUNCHER = List.of("unshare", "--user", "--map-root-user", "--net");

    private static final int PORT = 7262;

    private final List<Process> holders = new ArrayList<>();
    private final List<List<String>> repairs = new ArrayList<>();

    public Namespaces() throws IOException {
        if (!Programs.run("ip", "-o", "address").isBlank()) {
            throw new IllegalStateException("This process was not started in a network of its own.");
        }
        Programs.run("ip", "link", "set", "lo", "up");
        Files.writeString(Path.of("/proc/sys/net/ipv4/ip_forward"), "1");
    }

    public Site add(String name) throws IOException {
        // It holds the namespace until its input ends, and so never outlives this process.
        Process holder = new ProcessBuilder("unshare", "--net", "sh", "-c", "echo && exec cat").start();
        holders.add(holder);
        if (holder.getInputStream().read() < 0) {
            throw new IOException("Cannot make a network namespace.");
        }
        String pid = Long.toString(holder.pid());
        String subnet = "10.0." + holders.size() + ".";
        Site site = new Site(name, subnet + 2, PORT, List.of("nsenter", "--net", "--target", pid));
        String cable = "to-" + name;
        Programs.run("ip", "link", "add", cable, "type", "veth", "peer", "name", "eth0", "netns", pid);
        Programs.run("ip", "address", "add", subnet + "1/24", "dev", cable);
        Programs.run("ip", "link", "set", cable, "up");
        run(ipAt(site, "address", "add", site.host() + "/24", "dev", "eth0"));
        run(ipAt(site, "link", "set", "eth0", "up"));
        run(ipAt(site, "route", "add", "default", "via", subnet + 1));
        return site;
    }

    /** Loses every packet in this one direction, without a word. */
    public void drop(Site from, Site to) throws IOException {
        Programs.run("ip", "rule", "add", "from", from.host(), "to", to.host(), "blackhole");
        repairs.add(List.of("ip", "rule", "delete", "from", from.host(), "to", to.host(), "blackhole"));
    }

    /** Loses what the node sends to its clients, which are at the router. */
    public void dropToClients(Site from) throws IOException {
        String router = from.host().replaceFirst("2$", "1");
        run(ipAt(from, "route", "add", "blackhole", router));
        repairs.add(ipAt(from, "route", "delete", "blackhole", router));
    }

    public void repair() throws IOException {
        for (List<String> repair : repairs) {
            run(repair);
        }
        repairs.clear();
    }

    @Override
    public void close() {
        holders.forEach(Process::destroyForcibly);
    }

    private static List<String> ipAt(Site site, String... words) {
        List<String> command = new ArrayList<>(site.launcher());
        command.add("ip");
        command.addAll(List.of(words));
        return command;
    }

    private static void run(List<String> command) throws IOException {
        Programs.run(new ProcessBuilder(command));
    }
}
