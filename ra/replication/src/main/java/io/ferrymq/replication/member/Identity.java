package io.ferrymq.replication.member;

import io.ferrymq.protocol.settings.PropertiesFile;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.store.disk.FileDisk;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Who a data directory is. It is written down once it belongs to a cluster; until then it has promised nothing.
 *
 * @param store the id of the store beside it, which shows if that has been lost or swapped
 * @param cluster null until it has founded or joined one
 */
public record Identity(
        String name,
        String incarnation,
        UUID store,
        @Nullable UUID cluster) {
    /** The version of this file, of the checkpoint, and of the entries in the Raft log. */
    private static final String FORMAT = "1";

    public static Identity read(Path file, String name, UUID store) {
        if (!Files.exists(file)) {
            return new Identity(name, UUID.randomUUID().toString().substring(0, 8), store, null);
        }
        Map<String, String> lines = PropertiesFile.read(file);
        if (!FORMAT.equals(lines.get("format"))) {
            throw new SettingException(file + " has a format that this release does not know. Use a later release.");
        }
        if (!name.equals(lines.get("node"))) {
            throw new SettingException("node is " + name + ", but " + file + " says that this directory is node "
                    + lines.get("node") + "'s. Give each node a data directory of its own.");
        }
        if (!store.toString().equals(lines.get("store"))) {
            throw new SettingException("The data beside " + file + " has been deleted or replaced."
                    + " Empty the whole data directory but for the users file, and the node will catch up by itself.");
        }
        return new Identity(
                name, lines.getOrDefault("incarnation", ""), store, UUID.fromString(lines.getOrDefault("cluster", "")));
    }

    public Identity join(UUID joined, Path file) throws IOException {
        String text = """
                # Written by Ferry. Never change it, or copy it to another node.
                format = %s
                node = %s
                incarnation = %s
                store = %s
                cluster = %s
                """.formatted(FORMAT, name, incarnation, store, joined);
        FileDisk.replace(file, text.getBytes(StandardCharsets.UTF_8));
        return new Identity(name, incarnation, store, joined);
    }
}
