package io.ferrymq.protocol.admin;

import io.ferrymq.protocol.link.Link;

/** The side of a {@link Link} that serves operators. Every link that a provider opens has it. */
public interface AdministeredLink extends Link {
    /** Returns the broker as this link's user may administer it, for as long as the link is open. */
    Administration administration();

    /** Says that this link's feed supplies a bean, and how that is doing. It does not wait, and outlasts a reconnection. */
    void reportBean(BeanReport report);
}
