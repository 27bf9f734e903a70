package io.ferrymq.container;

import static io.ferrymq.container.server.Account.APPLICATION;
import static io.ferrymq.container.server.Account.CONTAINER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.container.app.Post;
import io.ferrymq.container.server.Account;
import io.ferrymq.container.server.Names;
import io.ferrymq.container.signon.Signer;
import jakarta.inject.Inject;
import jakarta.jms.JMSSecurityRuntimeException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Three users take turns on one pool: the container's, the application's, and the adapter's own, who checks. */
@ArquillianTest
@Tag(Names.REMOTE_BROKER)
public class SignOnIT {
    @Inject
    private Signer signer;

    @Deployment
    public static WebArchive application() {
        return Archives.war("signOn").addClasses(Signer.class, Account.class);
    }

    @Test
    void containerManagedSignOnHasTheRightsOfTheUserThatTheServerNames() {
        signer.sendAsTheContainerSays(CONTAINER.user(), "allowed");

        assertRefused(() -> signer.sendAsTheContainerSays(APPLICATION.user(), "refused"), CONTAINER.user());
        assertThat(Post.XA.texts(CONTAINER.user())).containsExactly("allowed");
    }

    @Test
    void applicationManagedSignOnHasTheRightsOfTheUserThatTheCodeNames() {
        signer.sendAs(APPLICATION.user(), APPLICATION.password(), APPLICATION.user(), "allowed");

        assertRefused(
                () -> signer.sendAs(APPLICATION.user(), APPLICATION.password(), CONTAINER.user(), "refused"),
                APPLICATION.user());
        assertRefused(() -> signer.sendAs(APPLICATION.user(), "wrong", APPLICATION.user(), "refused"), "password");
        assertThat(Post.XA.texts(APPLICATION.user())).containsExactly("allowed");
    }

    private static void assertRefused(ThrowingCallable call, String words) {
        assertThatThrownBy(call)
                .cause()
                .isInstanceOf(JMSSecurityRuntimeException.class)
                .hasMessageContaining(words);
    }
}
