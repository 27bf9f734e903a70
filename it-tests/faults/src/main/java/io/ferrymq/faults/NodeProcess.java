package io.ferrymq.faults;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One node of a {@link ClusterProcesses}. */
public record NodeProcess(Site site, Path data, BrokerProcess process) {
    private static final int PATIENCE_MILLIS = 500;

    static NodeProcess of(Site site, Path data, List<Site> peers, List<String> options) {
        String listed = peers.stream().map(Site::peer).collect(Collectors.joining(","));
        String[] all = Stream.concat(
                        Stream.of("--node", site.name(), "--peers", listed, "--http", site.http()), options.stream())
                .toArray(String[]::new);
        return new NodeProcess(site, data, new BrokerProcess(data, all).at(site.host(), site.port(), site.launcher()));
    }

    public String name() {
        return site.name();
    }

    /** Returns the status of a plain HTTP request, or 0 if there is no answer. */
    public int statusOf(String path) {
        try {
            HttpURLConnection request = (HttpURLConnection)
                    URI.create("http://" + site.http() + path).toURL().openConnection();
            request.setConnectTimeout(PATIENCE_MILLIS);
            request.setReadTimeout(PATIENCE_MILLIS);
            try {
                return request.getResponseCode();
            } finally {
                request.disconnect();
            }
        } catch (IOException e) {
            return 0;
        }
    }

    /** Kills it, and deletes its whole data directory. */
    public void loseDisk() throws IOException {
        process.kill();
        try (Stream<Path> files = Files.walk(data)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
