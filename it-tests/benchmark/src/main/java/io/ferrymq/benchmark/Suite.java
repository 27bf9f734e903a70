package io.ferrymq.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Rows that are timed in the same way and share a table. */
public interface Suite {
    String name();

    /** The name that picks this suite together with its like. */
    default String family() {
        return name();
    }

    /** The names of all its rows, chosen or not. */
    List<String> rows();

    /** The names of all its variants, chosen or not. */
    List<String> variants();

    /** Whether the variant can run here, on at least one chosen row. */
    boolean hasWorkFor(String variant);

    /** A table with the chosen rows. */
    Table emptyTable();

    /** The text under the table. */
    String legend();

    /** Times the variant on the chosen rows, with its data and logs in the directory, and enters the rates. */
    void run(String variant, Path directory, Table table) throws IOException, InterruptedException;
}
