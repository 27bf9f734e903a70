package io.ferrymq.demo;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import io.ferrymq.harness.EmbeddedPayara;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/**
 * Finishes the transactions that a killed demo left prepared, so that the broker and the database agree again.
 *
 * <p>Payara recovers once, before its first transaction, and only through pools that an administrator made. An
 * installed Payara has them when it boots. This one boots empty, and the EAR's beans get to work as soon as it is
 * deployed, so the adapter is first deployed alone, with such a pool.
 */
final class Recovery {
    private Recovery() {}

    static void run(EmbeddedPayara payara, Path ear, DataFolder data) throws IOException, SQLException {
        Path adapter = data.server().resolve("ferry.rar");
        try (FileSystem archive = FileSystems.newFileSystem(ear)) {
            Files.copy(archive.getPath("ferry.rar"), adapter, REPLACE_EXISTING);
        }
        payara.deploy(adapter);
        payara.asadmin(
                "create-connector-connection-pool",
                "--raname=ferry",
                "--connectiondefinition=jakarta.jms.ConnectionFactory",
                "recovery");
        payara.asadmin("create-connector-resource", "--poolname=recovery", "jms/recovery");
        payara.asadmin("set", "configs.config.server-config.transaction-service.automatic-recovery=true");
        payara.asadmin("recover-transactions", "server");
        payara.undeploy("ferry");

        // Payara has committed all that it had decided to, and told H2 to roll back the rest.
        // But H2's XAResource forgets a recovery scan once it has finished one branch, and ignores later rollbacks.
        data.database().rollBackPreparedTransactions();
    }
}
