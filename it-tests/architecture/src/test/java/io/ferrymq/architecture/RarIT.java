package io.ferrymq.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;

class RarIT {
    private static final Path RAR = Path.of(System.getProperty("ferry.rar"));

    @Test
    void isUnderTenMegabytes() throws IOException {
        assertThat(Files.size(RAR)).isLessThan(10_000_000);
    }

    @Test
    void holdsOnlyFerrysOwnPackages() throws IOException {
        try (InputStream rar = Files.newInputStream(RAR)) {
            assertThat(filesIn(rar))
                    .contains(
                            "META-INF/ra.xml",
                            "io/ferrymq/ra/FerryResourceAdapter.class",
                            "io/ferrymq/broker/Broker.class")
                    .filteredOn(name -> !name.startsWith("io/ferrymq/"))
                    .allSatisfy(name -> assertThat(name).startsWith("META-INF/").doesNotEndWith(".class"));
        }
    }

    /** Lists an archive, with the content of each jar in place of the jar. */
    private static List<String> filesIn(InputStream archive) throws IOException {
        List<String> names = new ArrayList<>();
        ZipInputStream zip = new ZipInputStream(archive);
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            if (entry.getName().endsWith(".jar")) {
                names.addAll(filesIn(zip));
            } else if (!entry.isDirectory()) {
                names.add(entry.getName());
            }
        }
        return names;
    }
}
