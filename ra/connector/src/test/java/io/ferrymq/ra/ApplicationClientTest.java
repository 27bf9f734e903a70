package io.ferrymq.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.resource.ResourceException;
import java.util.Hashtable;
import javax.naming.Context;
import javax.naming.spi.InitialContextFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
class ApplicationClientTest extends AdapterFixture {

    /** The one name by which an application client container makes itself known. */
    public static final class Names implements InitialContextFactory {
        @Override
        public Context getInitialContext(Hashtable<?, ?> environment) {
            return TestServer.implement(
                    Context.class, (proxy, method, arguments) -> arguments[0].equals("java:comp/InAppClientContainer"));
        }
    }

    @BeforeAll
    static void becomeAnApplicationClient() {
        System.setProperty(Context.INITIAL_CONTEXT_FACTORY, Names.class.getName());
    }

    @AfterAll
    static void restoreNames() {
        System.clearProperty(Context.INITIAL_CONTEXT_FACTORY);
    }

    @Test
    void startsNoBrokerOfItsOwnAndAsksForAUrl() {
        assertThatThrownBy(this::newManagedConnection)
                .isInstanceOf(ResourceException.class)
                .hasMessageContaining("application client needs a url");

        assertThat(directory).isEmptyDirectory();
    }
}
